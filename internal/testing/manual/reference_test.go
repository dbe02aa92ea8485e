package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clocksbot/commands"
	"clocksbot/render"
	"clocksbot/solver"
)

const root = "../../../"

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(root + path)
	check(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// table maps the first column to the second, in the page's table with these two headings.
func table(t *testing.T, page, first, second string) map[string]string {
	t.Helper()
	_, body, found := strings.Cut(read(t, page), "| "+first+" | "+second+" |")
	if !found {
		t.Fatalf("%s has no table of %s and %s", page, first, second)
	}
	body, _, _ = strings.Cut(body, "\n\n")
	rows := map[string]string{}
	for _, row := range strings.Split(body, "\n")[2:] {
		cells := strings.Split(row, "|")
		rows[strings.Trim(cells[1], " `")] = strings.TrimSpace(cells[2])
	}
	return rows
}

func TestTheCommandReferenceListsWhatIsRegistered(t *testing.T) {
	catalog, err := render.NewCatalog()
	check(t, err)
	options, choices := map[string]string{}, map[string]string{}
	for _, command := range commands.New(commands.Config{Catalog: catalog}).Definitions().List {
		var names []string
		for _, option := range command.Options {
			name := "`" + option.Name + "`"
			if option.Required {
				name = "**" + name + "**"
			}
			names = append(names, name)
			var values []string
			for _, choice := range option.Choices {
				values = append(values, "`"+choice.Value.(string)+"`")
			}
			if all := strings.Join(values, ", "); len(all) > len(choices[option.Name]) { // Some commands offer fewer.
				choices[option.Name] = all
			}
		}
		if !command.Menu {
			command.Name = "/" + command.Name
		}
		options[command.Name] = strings.Join(names, ", ")
	}
	if diff := cmp.Diff(options, table(t, "docs/commands.md", "Command", "Options")); diff != "" {
		t.Errorf("options (-code +docs):\n%s", diff)
	}
	if diff := cmp.Diff(choices, table(t, "docs/commands.md", "Option", "Choices")); diff != "" {
		t.Errorf("choices (-code +docs):\n%s", diff)
	}
}

func TestEveryFormInTheReferenceIsTheSameBoard(t *testing.T) {
	for form, text := range table(t, "docs/commands.md", "Form", "Board") {
		if board, _, err := solver.Parse(strings.Trim(text, "`"), solver.Auto); board != solver.Sample {
			t.Errorf("%s: got %v, %v", form, board, err)
		}
	}
}

var (
	link    = regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)$`)
)

func TestEveryLinkWithinTheManualLeadsSomewhere(t *testing.T) {
	pages, err := filepath.Glob(root + "docs/*.md")
	check(t, err)
	for _, page := range append(pages, root+"README.md", root+"CONTRIBUTING.md") {
		page = strings.TrimPrefix(filepath.ToSlash(page), root)
		for _, match := range link.FindAllStringSubmatch(read(t, page), -1) {
			target, anchor := page, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			headings := heading.FindAllStringSubmatch(read(t, target), -1)
			named := func(h []string) bool { return strings.ToLower(strings.ReplaceAll(h[1], " ", "-")) == anchor }
			if anchor != "" && !slices.ContainsFunc(headings, named) {
				t.Errorf("%s links to %s#%s, which has no such heading", page, target, anchor)
			}
		}
	}
}
