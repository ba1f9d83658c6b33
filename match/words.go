package match

import (
	"fmt"
	"slices"
	"strings"
)

// word is a part of a player's settings, without its quotes.
type word struct {
	text string
	// equals is where the first "=" outside quotes stands, or -1.
	equals int
	quoted bool
}

// splitWords cuts text at spaces outside quotes. A quote opens only where a
// word, a value or an option's name begins, so an apostrophe needs no care.
func splitWords(text string) ([]word, error) {
	var words []word
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		w := word{equals: -1}
		for mayQuote := true; text != "" && !strings.ContainsAny(text[:1], " \t\r\n"); {
			next := text[:1]
			if text = text[1:]; mayQuote && (next == `"` || next == "'") {
				quoted, rest, closed := strings.Cut(text, next)
				if !closed {
					return nil, fmt.Errorf("the quote before %.40q is not closed", text)
				}
				// Shell habit quotes a whole setting: "option.Skill Level=3".
				if _, option := cutOption(quoted); option && w.text == "" {
					w.equals = strings.IndexByte(quoted, '=')
				}
				w.text, w.quoted, text, mayQuote = w.text+quoted, true, rest, false
				continue
			}
			if next == "=" && w.equals < 0 {
				w.equals = len(w.text)
			}
			w.text += next
			mayQuote = next == "=" || strings.EqualFold(w.text, optionPrefix)
		}
		words = append(words, w)
	}
	return words, nil
}

func texts(words []word) []string {
	result := make([]string, len(words))
	for i, w := range words {
		result[i] = w.text
	}
	return result
}

const optionPrefix = "option."

func cutOption(key string) (name string, ok bool) {
	if len(key) > len(optionPrefix) && strings.EqualFold(key[:len(optionPrefix)], optionPrefix) {
		return key[len(optionPrefix):], true
	}
	return "", false
}

// startsSetting is false for "--flag=value", which is an argument.
func (w word) startsSetting() bool {
	_, option := cutOption(w.text)
	return option || w.equals > 0 && w.text[0] != '-' || w.is("ponder")
}

// is reports whether w is one of the words, and was typed without quotes.
func (w word) is(words ...string) bool {
	return !w.quoted && slices.Contains(words, strings.ToLower(w.text))
}

// cutSetting takes one key, and the one or more words of its value, off words.
func cutSetting(words []word) (key string, values []string, rest []word, err error) {
	if words[0].is("ponder") {
		return "ponder", []string{"on"}, words[1:], nil
	}
	_, option := cutOption(words[0].text)
	at := 0
	for option && words[at].equals < 0 && at+1 < len(words) {
		at++
	}
	last := words[at]
	// An option without a value would otherwise swallow the next setting.
	_, another := cutOption(last.text)
	if last.equals < 0 || at > 0 && (another || slices.Contains(strings.Split(playerKeys, ", "), last.text[:last.equals])) {
		return "", nil, nil, fmt.Errorf("%.40q is not KEY=VALUE: the keys are %s", words[0].text, playerKeys)
	}
	key = strings.Join(append(texts(words[:at]), last.text[:last.equals]), " ")
	end := at + 1
	for end < len(words) && !words[end].startsSetting() {
		// These are a key without its value, or Cute Chess's switches, unless they are arguments.
		stray := words[end].is(strings.Split(playerKeys+", whitepov, trust, debug", ", ")...)
		if stray && !slices.Contains([]string{"cmd", "arg", "args"}, strings.ToLower(key)) {
			return "", nil, nil, fmt.Errorf("%q is no setting by itself: if it belongs to the value of %.40s, put that in quotes", words[end].text, key)
		}
		end++
	}
	return key, append([]string{last.text[last.equals+1:]}, texts(words[at+1:end])...), words[end:], nil
}
