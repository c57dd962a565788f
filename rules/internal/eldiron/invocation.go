package eldiron

import (
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/tree"
)

// A scheme is a set of tokens from which phrases for actions are made.
type scheme struct {
	tokens        catalogue // as they are compared
	separator     string
	maxTokens     int64
	caseSensitive bool
}

func (s *scheme) normal(text string) string {
	if s.caseSensitive {
		return text
	}
	return strings.ToLower(text)
}

// phrase returns the form of a sequence in which two that sound alike are equal.
func (s *scheme) phrase(tokens []string) string {
	text := strings.Join(tokens, s.separator)
	if strings.TrimSpace(s.separator) == "" {
		return s.normal(strings.Join(strings.Fields(text), " "))
	}
	parts := strings.Split(strings.TrimSpace(text), s.separator)
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	return s.normal(strings.Join(parts, s.separator))
}

func (r *reader) scheme(v *value) *tree.Node {
	if !v.need(tree.Table) {
		return nil
	}
	v.needID()
	v.only("name", "description", "kind", "tokens", "separator", "max_tokens", "case_sensitive", "lexicon")
	v.get("kind").choice("token_sequence", "sequence")
	s := &scheme{newCatalogue("token"), " ", v.get("max_tokens").count(4), v.get("case_sensitive").flag()}
	if separator := v.get("separator"); separator.is(tree.String) {
		s.separator, _ = separator.Text()
	}
	for _, token := range needTokens(v.get("tokens")) {
		if s.tokens.has[s.normal(token.text())] {
			token.fail("repeats an earlier token; case counts only with case_sensitive = true")
		}
		s.tokens.has[s.normal(token.text())] = true
	}
	r.schemes[v.key] = s
	return v.table(
		field("tokens", v.get("tokens").asTexts()),
		field("separator", tree.NewString(v.origin(), s.separator)),
		field("max_tokens", v.get("max_tokens").whole(s.maxTokens)),
		field("case_sensitive", tree.NewBool(v.origin(), s.caseSensitive)),
	)
}

func needTokens(v *value) []*value {
	if len(v.Items()) == 0 {
		v.fail("must be a list of at least one token")
	}
	return v.needTexts()
}

func (r *reader) invocations(v *value) *tree.Node {
	return v.list(v.needItems(), func(binding *value) *tree.Node {
		if !binding.need(tree.Table) {
			return nil
		}
		binding.only("scheme", "sequence")
		id, sequence := binding.get("scheme"), binding.get("sequence")
		tokens := needTokens(sequence)
		if s := r.schemes[id.needText()]; s != nil {
			r.bind(binding, "phrase", id.text()+": "+s.phrase(s.spell(sequence, tokens)))
		} else {
			newCatalogue("invocation scheme", r.root.Get("invocation_schemes").Keys()).check(id)
		}
		return binding.table(field("scheme", id.asText()), field("sequence", sequence.asTexts()))
	})
}

// spell checks the tokens of a sequence and returns their text.
func (s *scheme) spell(sequence *value, tokens []*value) []string {
	if int64(len(tokens)) > s.maxTokens {
		sequence.fail("has %d tokens, but the scheme's max_tokens is %d", len(tokens), s.maxTokens)
	}
	words := make([]string, len(tokens))
	for i, token := range tokens {
		words[i] = token.text()
		s.tokens.require(token, s.normal(words[i]))
	}
	return words
}

// bind claims an intent or a phrase for the action that holds v. A clash is
// reported on both sides, as either may be the one that the author can change.
func (r *reader) bind(v *value, noun, name string) {
	key := [2]string{noun, name}
	first := r.bound[key]
	if first == nil {
		r.bound[key] = v
		return
	}
	pair := []*value{first, v}
	for i, other := range slices.Backward(pair) {
		pair[1-i].fail("the %s %q is also bound at %s; each may have one action", noun, name, other.path())
	}
}
