package suite

import "github.com/robotsaudit/robotsaudit/fuzz/model"

// dialectTopics hold what the other dialects do differently.
var dialectTopics = []topic{
	inDialect(model.Google, []entry{
		{"dissallow", forAll("Dissallow: /a"), "/a", blocked},
		{"dissalow", forAll("Dissalow: /a"), "/a", blocked},
		{"disalow", forAll("Disalow: /a"), "/a", blocked},
		{"diasllow", forAll("Diasllow: /a"), "/a", blocked},
		{"disallaw", forAll("Disallaw: /a"), "/a", blocked},
		{"useragent", file("Useragent: *", "Disallow: /a"), "/a", blocked},
		{"user-agent-with-space", file("User agent: *", "Disallow: /a"), "/a", blocked},
		{"longer-key", forAll("Disallowed: /a"), "/a", blocked},
		{"no-colon", forAll("Disallow /a"), "/a", blocked},
		{"no-colon-and-three-words", forAll("Disallow /a /b"), "/a", allowed},
		{"part-of-a-mark", "\xEF\xBB" + forAll("Disallow: /a"), "/a", blocked},
		{"nul-ends-line", forAll("Disallow: /a\x00b"), "/a", blocked},
		{"digit-ends-name", file("User-agent: AuditBot2", "Disallow: /a"), "/a", blocked},
		{"name-with-digits-has-no-group", file("User-agent: MJ12bot", "Disallow: /a"), "MJ12bot asks /a", allowed},
		{"index-page-allows-folder", forAll("Disallow: /", "Allow: /a/index.html"), "/a/", allowed},
		{"index-page-allows-only-the-folder", forAll("Disallow: /", "Allow: /a/index.html"), "/a/b", blocked},
		{"robots-txt-can-be-blocked", forAll("Disallow: /"), "/robots.txt", blocked},
		{"escapes-are-not-decoded", forAll("Disallow: /~joe"), "/%7Ejoe", allowed},
		{"rule-is-escaped", forAll("Disallow: /café"), "/caf%C3%A9", blocked},
		{"url-is-as-given", forAll("Disallow: /café"), "/café", allowed},
	}),
	inDialect(model.Literal, []entry{
		{"hyphen-parent", file("User-agent: AuditBot", "Disallow: /a"), "AuditBot-News asks /a", blocked},
		{"hyphen-grandparent", file("User-agent: AuditBot", "Disallow: /a"), "AuditBot-News-Video asks /a", blocked},
		{"escapes-are-as-typed", forAll("Disallow: /caf%c3%a9"), "/caf%C3%A9", allowed},
		{"wildcard-has-no-length", forAll("Allow: /a", "Disallow: /a*"), "/ab", allowed},
		{"anchor-has-no-length", forAll("Allow: /a", "Disallow: /a$"), "/a", allowed},
		{"empty-disallow-is-the-deciding-line", forAll("Disallow:"), "/a", allowed},
	}),
	inDialect(model.Auto, []entry{
		{"documented-fallback", file("User-agent: Googlebot", "Disallow: /a"), "Googlebot-Image asks /a", blocked},
		{"no-other-fallback", file("User-agent: AuditBot", "Disallow: /a"), "AuditBot-News asks /a", allowed},
		{"ads-crawler-ignores-wildcard", forAll("Disallow: /"), "AdsBot-Google asks /a", allowed},
		{"typo-is-ignored-by-others", forAll("Disallow: /a", "Disalow: /b"), "/b", allowed},
		{"typo-is-obeyed-by-google", forAll("Disallow: /a", "Disalow: /b"), "Googlebot asks /b", blocked},
		{"index-page-for-others", forAll("Disallow: /", "Allow: /index.html"), "/", blocked},
		{"index-page-for-google", forAll("Disallow: /", "Allow: /index.html"), "Googlebot asks /", allowed},
		{"html-is-no-file-for-naver", file("<html>", "User-agent: *", "Disallow: /"), "Yeti asks /a", allowed},
		{"header-names-the-crawler", onlyGooglebot, "Mozilla/5.0 (compatible; Googlebot/2.1) asks /a", blocked},
		{"name-after-like-is-not-the-crawler", onlyGooglebot, "OtherBot/1.0 (like Googlebot) asks /a", allowed},
		{"version-is-no-part-of-the-name", file("User-agent: AuditBot", "Disallow: /a"), "AuditBot 1.0 asks /a", blocked},
		{"escape-after-wildcard-is-decoded", forAll("Disallow: /*%7Euser"), "/home/~user", blocked},
		{"dot-segments-are-removed", forAll("Disallow: /cart"), "/x/../cart", blocked},
		{"escaped-dot-segments-are-removed", forAll("Disallow: /cart"), "/x/%2E%2E/cart", blocked},
		{"final-dot-segment-leaves-a-slash", forAll("Disallow: /a/"), "/a/b/..", blocked},
		{"dot-segments-stay-in-the-query", forAll("Disallow: /*../"), "/a/./b?c=/../d", blocked},
		{"crawl-delay-ends-names-for-bing", file("User-agent: Bingbot", "Crawl-delay: 1", "User-agent: *", "Disallow: /"), "Bingbot asks /a", allowed},
		{"unknown-line-ends-names-for-bing", file("User-agent: Bingbot", "Note: x", "User-agent: *", "Disallow: /"), "Bingbot asks /a", allowed},
		{"comment-does-not-end-names-for-bing", file("User-agent: Bingbot", "# and", "User-agent: *", "Disallow: /"), "Bingbot asks /a", blocked},
		{"further-word-names-nobody-for-yandex", file("User-agent: YandexBot crawler", "Disallow: /"), "YandexBot asks /a", allowed},
		{"wildcard-has-length-for-others", forAll("Allow: /a", "Disallow: /a*"), "/ab", blocked},
		{"wildcard-has-no-length-for-yandex", forAll("Allow: /a", "Disallow: /a*"), "YandexBot asks /ab", allowed},
		{"empty-disallow-allows-root-for-yandex", forAll("Disallow:", "Disallow: /"), "YandexBot asks /a", allowed},
		{"empty-allow-does-nothing-for-yandex", forAll("Allow:", "Disallow: /"), "YandexBot asks /a", blocked},
	}),
	withStatus(model.NoAnswer, []entry{
		{"blocks", "", "/a", blocked},
		{"blocks-amazon", "", "Amazonbot asks /a", blocked},
		{"blocks-yandex", "", "YandexBot asks /a", blocked},
	}),
	withStatus(203, []entry{
		{"rules-apply", forAll("Disallow: /"), "/a", blocked},
		{"is-no-file-for-yandex", forAll("Disallow: /"), "YandexBot asks /a", allowed},
	}),
	withStatus(404, []entry{{"allows", forAll("Disallow: /"), "/a", allowed}}),
	withStatus(429, []entry{
		{"allows", "", "/a", allowed},
		{"blocks-google", "", "Googlebot asks /a", blocked},
	}),
	withStatus(503, []entry{
		{"blocks", "", "/a", blocked},
		{"allows-amazon", "", "Amazonbot asks /a", allowed},
	}),
}

var onlyGooglebot = file("User-agent: Googlebot", "Disallow: /a")
