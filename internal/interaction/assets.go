package interaction

// Assets hold the ids that Discord gave to what the bot uploaded and registered.
// The maps are never changed, only replaced.
type Assets struct {
	Emojis   map[string]string // by name; nil until all of them are there
	Commands map[string]string // by top-level name, such as "clocks"
}
