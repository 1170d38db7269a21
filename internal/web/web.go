// Package web assembles the browser tester and the report, each as one file,
// from the sources that they share.
package web

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"
)

//go:embed src/*.js src/*.css src/*.html
var sources embed.FS

func source(name string) string {
	content, err := sources.ReadFile(path.Join("src", name))
	if err != nil {
		panic(err) // only a wrong name in this package can cause it
	}
	// A browser hashes text after it has made line ends LF.
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// link joins a module and what it imports into one script, so that building
// needs no JavaScript tools. Top-level names are unique across the modules.
func link(name string, linked map[string]bool) string {
	if linked[name] {
		return ""
	}
	linked[name] = true
	imports := regexp.MustCompile(`(?m)^import [^;]* from "\./(.+)";\n`)
	var script strings.Builder
	for _, match := range imports.FindAllStringSubmatch(source(name), -1) {
		script.WriteString(link(match[1], linked))
	}
	return script.String() + strings.ReplaceAll("\n"+imports.ReplaceAllString(source(name), ""), "\nexport ", "\n")
}

func hashSource(text string) string {
	hash := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}

// writePage writes a page whose policy lets only its own script and style run, and nothing load.
func writePage(w io.Writer, name, title, morePolicy, data string) error {
	style, script := source("shared.css")+source(name+".css"), link(name+".js", map[string]bool{})
	policy := fmt.Sprintf("default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src %s; script-src %s%s",
		hashSource(style), hashSource(script), morePolicy)
	_, err := fmt.Fprintf(w, `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="%s">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>%s</title>
<style>%s</style>
</head>
<body>
<noscript>This page needs JavaScript. It loads nothing and sends nothing.</noscript>
%s%s
<script type="module">%s</script>
</body>
</html>
`, policy, title, style, source(name+".html"), data, script)
	return err
}

func dataBlock(id, content string) string {
	return fmt.Sprintf(`<script type="text/plain" id="%s">%s</script>`, id, content)
}

// WriteReport writes the report page. The data must come from encoding/json,
// which escapes every <, so nothing in it can end its element.
func WriteReport(w io.Writer, data []byte) error {
	return writePage(w, "report", "robots.txt report", "", dataBlock("report-data", string(data)))
}

// WriteTester writes the tester page around Go's wasm_exec.js and the engine's gzipped WebAssembly.
func WriteTester(w io.Writer, goRuntime string, gzippedWasm []byte) error {
	encode := base64.StdEncoding.EncodeToString
	worker := goRuntime + link("worker.js", map[string]bool{})
	return writePage(w, "tester", "robots.txt tester", " 'wasm-unsafe-eval'; worker-src blob:",
		dataBlock("worker-source", encode([]byte(worker)))+dataBlock("engine-wasm", encode(gzippedWasm)))
}
