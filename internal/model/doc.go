// Package model is the resolved form of a ruleset and of one cell of a scenario:
// what the engine plays, whichever schema it was written in.
//
// Fields with a toml key are the schema 2 file format; package decode explains
// their tags. Fields tagged "-" are worked out by the resolver. Defaults are
// applied and references checked before a value is handed on, and nothing
// changes afterwards, so cells share freely.
package model
