package picture

import (
	"encoding/json"
	"io"
)

// JSONVersion is the version of the layout that [Picture.WriteJSON] writes.
const JSONVersion = 1

// WriteJSON writes the whole model as one line of JSON. A view of one step
// writes the picture as it was then, with no steps.
func (p *Picture) WriteJSON(w io.Writer, v View) error {
	f, err := p.frame(v.Step)
	if err != nil {
		return err
	}
	if v.Step != 0 {
		p = p.Still(v.Step, f.lines, f.panels)
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(struct {
		Version int `json:"version"`
		*Picture
	}{JSONVersion, p})
}
