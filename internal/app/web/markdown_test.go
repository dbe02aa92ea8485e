package web

import (
	"strings"
	"testing"
)

func TestMarkdownIsDrawnAsAChatClientWould(t *testing.T) {
	for source, want := range map[string]string{
		"**放弃？**或者":                   "<p><strong>放弃？</strong>或者</p>",
		"# 1.\n- a_b_c *d*":           "<p># 1.<br>\n- a_b_c *d*</p>",
		`\*\*a\*\* \<:A_9:1\> &lt;`:   "<p>**a** &lt;:A_9:1&gt; &amp;lt;</p>",
		"<script>x</script>":          "<p>&lt;script&gt;x&lt;/script&gt;</p>",
		"<:A_9:12>":                   `<p><img class="emoji" src="/emojis/A_9" alt="A 9"></p>`,
		"||key **7**||":               `<p><em class="spoiler" tabindex="0">key <strong>7</strong></em></p>`,
		"a\n```\n<b>\n```\n`<t:1:R>`": "<p>a</p>\n<pre><code>&lt;b&gt;\n</code></pre>\n<p><code>&lt;t:1:R&gt;</code></p>",
	} {
		if got := strings.TrimSpace(string(toHTML(source))); got != want {
			t.Errorf("%q:\n got %s\nwant %s", source, got, want)
		}
	}
}
