package picture

// palette is the colours of one theme.
type palette struct {
	paper, ink, soft, rule string
	// crosses and noughts colour the two players' marks.
	crosses, noughts string
	// tones holds a line and a fill colour for each tone.
	tones [8][2]string
}

// paint is how one tone is drawn. Widths and dashes repeat what the colours
// say, for print and for readers who confuse colours.
type paint struct {
	line, fill string
	width      float64
	dashed     bool
}

var (
	light = palette{
		paper: "#ffffff", ink: "#1c2430", soft: "#5a6573", rule: "#b8c0ca", crosses: "#1558b0", noughts: "#c2410c",
		tones: [8][2]string{
			{"#667180", "#ffffff"}, {"#c27400", "#fff0c2"}, {"#7a52c7", "#f3eeff"}, {"#1565d8", "#e3efff"},
			{"#1a7f43", "#dff6e6"}, {"#c9302c", "#fde4e2"}, {"#9aa3ae", "#f4f5f7"}, {"#c9302c", "#ffffff"},
		},
	}
	dark = palette{
		paper: "#14181f", ink: "#e8ecf2", soft: "#a2adbb", rule: "#4a5565", crosses: "#7db4ff", noughts: "#ffa066",
		tones: [8][2]string{
			{"#8b97a7", "#1c222c"}, {"#f5b83d", "#473611"}, {"#b394f5", "#2b2342"}, {"#62a5ff", "#162d4f"},
			{"#52c981", "#153824"}, {"#ff7b72", "#45201e"}, {"#626d7c", "#181d25"}, {"#ff7b72", "#14181f"},
		},
	}
)

func (p *palette) tone(t Tone) paint {
	index, width, dashed := 0, 1.2, false
	switch t {
	case Current:
		index, width = 1, 3
	case Open:
		index = 2
	case Chosen:
		index, width = 3, 3
	case Solved:
		index, width = 4, 2.2
	case Failed:
		index = 5
	case Faded:
		index, dashed = 6, true
	case Pruned:
		index, dashed = 7, true
	}
	return paint{p.tones[index][0], p.tones[index][1], width, dashed}
}
