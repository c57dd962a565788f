// Package apitest holds the tests that every exported function and method must pass: no
// argument makes it panic, and nothing that it returns is shared with what it returns next. It also
// holds those of what an outside program does through several packages at once.
package apitest
