package engine_test

import (
	"fmt"
	"log"

	"github.com/robotsaudit/robotsaudit/engine"
)

func Example() {
	file := engine.Parse("User-agent: *\nDisallow: /account/\nAllow: /account/signup\n")
	agent, err := engine.Auto.ParseAgent("Googlebot")
	if err != nil {
		log.Fatal(err)
	}
	matcher := file.Matcher(agent)

	for _, text := range []string{"https://example.com/account/orders", "/account/signup", "/"} {
		url, err := engine.Auto.ParseURL(text)
		if err != nil {
			log.Fatal(err)
		}
		v := matcher.Match(url)
		fmt.Printf("%v %s %d %q\n", v.Allowed, v.Reason, v.Line, v.Rule)
	}
	// Output:
	// false rule 2 "Disallow: /account/"
	// true rule 3 "Allow: /account/signup"
	// true no-match 0 ""
}

func ExampleFile_Verdict() {
	file := engine.Parse("User-agent: *\nDisalow: /drafts\n")
	for _, dialect := range []engine.Dialect{engine.RFC9309, engine.Google} {
		agent, _ := dialect.ParseAgent("Googlebot")
		url, _ := dialect.ParseURL("/drafts/1")
		fmt.Println(dialect, file.Verdict(agent, url).Allowed)
	}
	// Output:
	// rfc9309 true
	// google false
}

func ExampleParseFetched() {
	file := engine.ParseFetched("", engine.Fetch{Status: 429})
	url, _ := engine.Auto.ParseURL("/")
	for _, name := range []string{"Googlebot", "GPTBot"} {
		agent, _ := engine.Auto.ParseAgent(name)
		v := file.Verdict(agent, url)
		fmt.Println(name, v.Allowed, v.Reason)
	}
	// Output:
	// Googlebot false unreachable
	// GPTBot true unavailable
}

func ExampleDialect_ParseAgent() {
	agent, _ := engine.Auto.ParseAgent("Mozilla/5.0 (Macintosh) Safari/605.1.15 (Applebot/0.1; +http://www.apple.com/go/applebot)")
	fmt.Println(agent.Names())
	// Output: [Applebot Googlebot *]
}
