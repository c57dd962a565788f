// Package version names this release of Balance Lab.
package version

// String returns the version that results record. It is a constant rather than a
// build stamp, so that every build of one source tree writes the same bytes.
func String() string { return "0.2.0" }
