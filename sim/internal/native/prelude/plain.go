//go:build !specialising

package prelude

// Specialising is true only as the source is translated. It guards work that folds away once the rules are
// known, and that Go would have to do each time. Both ways must give the same result.
const Specialising = false
