//go:build specialising

package prelude

// Specialising is true under the tag that the source is translated with.
const Specialising = true
