package eldiron

import (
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

func readScheme(v *value) *scheme {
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
	return s
}

func lowerScheme(v *value) *tree.Node {
	if !v.need(tree.Table) {
		return nil
	}
	v.needID()
	v.only("name", "description", "kind", "tokens", "separator", "max_tokens", "case_sensitive", "lexicon")
	v.get("kind").choice("token_sequence", "sequence")
	s := readScheme(v)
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

func invocations(v *value) *tree.Node {
	return v.list(v.needItems(), func(binding *value) *tree.Node {
		if !binding.need(tree.Table) {
			return nil
		}
		binding.only("scheme", "sequence")
		id, sequence := binding.get("scheme"), binding.get("sequence")
		id.needText()
		needTokens(sequence)
		return binding.table(field("scheme", id.asText()), field("sequence", sequence.asTexts()))
	})
}

// checkBindings checks that each phrase is in its scheme, and that no intent or
// phrase stands for two actions.
func (r *reader) checkBindings() {
	ids, schemes := newCatalogue("invocation scheme", r.root.Get("invocation_schemes").Keys()), map[string]*scheme{}
	for _, v := range r.root.get("invocation_schemes").entries() {
		schemes[v.key] = readScheme(v)
	}
	bound := claims{}
	for _, action := range r.root.get("actions").entries() {
		if intent := action.get("intent"); intent.text() != "" {
			bound.claim(intent, "intent", fold(intent.text()))
		}
		for _, binding := range action.get("invocations").items() {
			id := binding.get("scheme")
			ids.check(id)
			if s := schemes[id.text()]; s != nil {
				bound.claim(binding, id.text()+" phrase", s.phrase(s.spell(binding.get("sequence"))))
			}
		}
	}
}

// spell checks the tokens of a sequence and returns their text.
func (s *scheme) spell(sequence *value) []string {
	var words []string
	for _, token := range sequence.texts() {
		words = append(words, token.text())
		s.tokens.require(token, s.normal(token.text()))
	}
	if int64(len(words)) > s.maxTokens {
		sequence.fail("has %d tokens, but the scheme's max_tokens is %d", len(words), s.maxTokens)
	}
	return words
}

// claims holds the first binding of each intent and phrase.
type claims map[[2]string]*value

// claim reports a clash on both sides, as either may be the one that the author can change.
func (c claims) claim(v *value, noun, name string) {
	const clash = "the %s %q is also bound at %s; it may stand for one action only"
	key := [2]string{noun, name}
	if first := c[key]; first != nil {
		first.fail(clash, noun, name, v.path())
		v.fail(clash, noun, name, first.path())
		return
	}
	c[key] = v
}
