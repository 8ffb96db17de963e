package markdown

import (
	"bufio"
	"bytes"
	"strings"
	"sync"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// An htmlWriter renders one document at a time.
type htmlWriter struct {
	renderer.Renderer
	nodes  chatNodes
	buffer *bufio.Writer
}

// htmlWriters are reused, since making one takes longer than rendering a short message.
var htmlWriters = sync.Pool{New: func() any {
	w := &htmlWriter{buffer: bufio.NewWriter(nil)}
	alignCells := extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)
	w.Renderer = renderer.NewRenderer(renderer.WithNodeRenderers(
		util.Prioritized(&w.nodes, 0),
		util.Prioritized(extension.NewTableHTMLRenderer(alignCells), 500),
		util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500),
		util.Prioritized(html.NewRenderer(html.WithHardWraps()), 1000),
	))
	return w
}}

// writeHTML panics with a limitError when the output exceeds a limit.
func writeHTML(doc *document, highlighter *highlighter) string {
	var out boundedOutput
	w := htmlWriters.Get().(*htmlWriter)
	defer htmlWriters.Put(w)
	w.nodes = chatNodes{highlighter: highlighter}
	w.buffer.Reset(&out)
	if err := w.Render(w.buffer, doc.source, doc.root); err != nil {
		panic(err)
	}
	if bytes.ContainsFunc(doc.source, rightToLeft) {
		return ownDirection.Replace(out.html.String())
	}
	return out.html.String()
}

// Paragraphs get their direction from the style sheet. These need an attribute, to put their markers and columns on the
// right.
var ownDirection = strings.NewReplacer(
	"<ul", `<ul dir="auto"`, "<ol", `<ol dir="auto"`,
	"<blockquote", `<blockquote dir="auto"`, "<table", `<table dir="auto"`,
)

func rightToLeft(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Hebrew, unicode.Arabic, unicode.Syriac, unicode.Thaana)
}

type boundedOutput struct{ html strings.Builder }

// Write panics at the limit because goldmark carries on past a write error.
func (o *boundedOutput) Write(p []byte) (int, error) {
	if o.html.Len()+len(p) > maxHTMLBytes {
		panic(errTooMuchHTML)
	}
	return o.html.Write(p)
}

// chatNodes renders the nodes that goldmark would drop or render unsafely.
type chatNodes struct {
	highlighter *highlighter
	openAnchor  ast.Node // the link being written, since anchors cannot nest
}

func (c *chatNodes) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	leaf := func(kind ast.NodeKind, toHTML func(node ast.Node, source []byte) string) {
		write := func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			if !entering {
				return ast.WalkContinue, nil
			}
			_, err := w.WriteString(toHTML(node, source))
			return ast.WalkSkipChildren, err
		}
		registry.Register(kind, write)
	}
	leaf(ast.KindCodeBlock, c.codeBlock)
	leaf(ast.KindFencedCodeBlock, c.codeBlock)
	leaf(ast.KindAutoLink, c.autoLink)
	leaf(ast.KindRawHTML, rawHTML)
	leaf(ast.KindLinkReferenceDefinition, unusedDefinition)
	leaf(extast.KindTaskCheckBox, taskCheckBox)
	registry.Register(ast.KindLink, c.link)
	registry.Register(ast.KindImage, c.link)
}

func rawHTML(node ast.Node, source []byte) string {
	return asTyped(node.(*ast.RawHTML).Segments, source)
}

func unusedDefinition(node ast.Node, source []byte) string {
	return "<p>" + asTyped(node.Lines(), source) + "</p>\n"
}

func asTyped(lines *text.Segments, source []byte) string {
	return strings.ReplaceAll(escape(string(lines.Value(source))), "\n", "<br>\n")
}

func taskCheckBox(node ast.Node, _ []byte) string {
	if node.(*extast.TaskCheckBox).IsChecked {
		return `<input type="checkbox" disabled="" checked="" aria-label="Done"> `
	}
	return `<input type="checkbox" disabled="" aria-label="Not done"> `
}
