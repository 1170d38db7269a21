package compare_test

import (
	"fmt"

	"github.com/robotsaudit/robotsaudit/engine"
	"github.com/robotsaudit/robotsaudit/engine/compare"
)

func ExampleFiles() {
	live := engine.Parse("User-agent: *\nDisallow: /account/\n")
	draft := engine.Parse("User-agent: *\nDisallow: /acc\n")
	for _, result := range compare.Files(live, draft, compare.Agents(engine.Auto, live, draft), compare.DefaultBudget) {
		for _, change := range result.Changes {
			fmt.Println(result.Agents[0].Name(), change.URL, change.After.Rule, result.Proven)
		}
	}
	// Output: * /acc Disallow: /acc true
}
