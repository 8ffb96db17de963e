package browser_test

import (
	"bytes"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

func TestAWideTableHasAShadowWhereItGoesOn(t *testing.T) {
	const table = "#messages table"
	s := newScene(t)
	row := func(cell string) string { return "|" + strings.Repeat(cell+"|", 12) + "\n" }
	s.agent.Say(s.room, "scout", row("heading")+row("---")+row("cell"))
	phone := s.signedIn(danasEmail)
	phone.resizeWindow(375, 760)
	phone.visit(s.roomURL())
	phone.awaitShown("#composer")

	// The pixels are from the padding under the last row, where no text is.
	shadedEdges := func() [2]bool {
		box := valueIn[struct{ Left, Right, Bottom float64 }](phone,
			"document.fonts.ready.then(() => "+elementAt(table)+".getBoundingClientRect())")
		shot, err := chromedp.Run(phone.ctx, chromedp.CaptureScreenshot())
		require.NoError(t, err)
		picture, err := png.Decode(bytes.NewReader(shot))
		require.NoError(t, err)
		grey := func(x float64) int {
			return int(color.GrayModel.Convert(picture.At(int(x), int(box.Bottom)-7)).(color.Gray).Y)
		}
		plain := grey((box.Left + box.Right) / 2)
		return [2]bool{plain-grey(box.Left+4) > 20, plain-grey(box.Right-4) > 20}
	}
	require.Equal(t, [2]bool{false, true}, shadedEdges())
	phone.await("void ("+elementAt(table)+".scrollLeft = 10000)", nil)
	require.Equal(t, [2]bool{true, false}, shadedEdges())
}
