//go:build checked

package unchecked

// Int32 returns &s[i].
func Int32(s []int32, i int32) *int32 { return &s[i] }

// Int64 returns &s[i].
func Int64(s []int64, i int32) *int64 { return &s[i] }
