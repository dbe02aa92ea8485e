package discordtest

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// A specification is Discord's OpenAPI file. Schemas are compiled on first use.
type specification struct {
	Paths map[string]map[string]json.RawMessage `json:"paths"`

	mu       sync.Mutex
	compiler *jsonschema.Compiler

	// valid holds the digests of the requests that have passed. Checking is slow, and most tests send some of the same ones.
	valid sync.Map
}

// loadSpecification returns nil if DISCORD_OPENAPI is not set.
var loadSpecification = sync.OnceValues(func() (*specification, error) {
	path := os.Getenv("DISCORD_OPENAPI")
	if path == "" {
		return nil, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	spec := &specification{compiler: jsonschema.NewCompiler()}
	if err := json.Unmarshal(data, spec); err != nil {
		return nil, err
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return spec, spec.compiler.AddResource("urn:discord", document)
})

// Discord's documentation gives permissions and an application's description as strings.
// Its file asks for a number and an object, so they are rewritten before the check.
var (
	quotedPermissions = regexp.MustCompile(`("(?:default_member_)?permissions":)"(\d+)"`)
	plainDescription  = regexp.MustCompile(`("description":)("(?:[^"\\]|\\.)*")`)
)

// checkOpenAPI checks that the file has a route, by its own template, and that the body fits it.
func checkOpenAPI(method, template string, body []byte) error {
	spec, err := loadSpecification()
	if spec == nil || err != nil {
		return err
	}
	method = strings.ToLower(method)
	if spec.Paths[template][method] == nil {
		return fmt.Errorf("the OpenAPI file has no %s %s", method, template)
	}
	if method == "get" || len(body) == 0 && !bytes.Contains(spec.Paths[template][method], []byte(`"requestBody"`)) {
		return nil
	}
	digest := sha256.Sum256(fmt.Appendf(nil, "%s %s %s", method, template, body))
	if _, passed := spec.valid.Load(digest); passed {
		return nil
	}
	if err := spec.checkBody(method, template, body); err != nil {
		return err
	}
	spec.valid.Store(digest, true)
	return nil
}

func (spec *specification) checkBody(method, template string, body []byte) error {
	if template == "/applications/@me" {
		body = plainDescription.ReplaceAll(body, []byte(`$1{"default":$2}`))
	}
	spec.mu.Lock()
	schema, err := spec.compiler.Compile("urn:discord#/paths/" + url.PathEscape(strings.ReplaceAll(template, "/", "~1")) +
		"/" + method + "/requestBody/content/application~1json/schema")
	spec.mu.Unlock()
	if err != nil {
		return err
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(quotedPermissions.ReplaceAll(body, []byte("$1$2"))))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}
