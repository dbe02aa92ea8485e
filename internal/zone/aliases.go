package zone

const popular = `UTC America/Los_Angeles America/Denver America/Chicago America/New_York
	America/Sao_Paulo Europe/London Europe/Berlin Europe/Kyiv Europe/Moscow Africa/Lagos Asia/Dubai
	Asia/Kolkata Asia/Jakarta Asia/Shanghai Asia/Hong_Kong Asia/Taipei Asia/Singapore Asia/Tokyo
	Australia/Sydney Pacific/Auckland`

// otherCities are places that people expect to find, and no zone is named after.
var otherCities = map[string][]string{
	"Asia/Shanghai":       {"Beijing", "Shenzhen", "Guangzhou", "北京", "上海", "深圳", "广州"},
	"Asia/Taipei":         {"台北", "臺北"},
	"Asia/Hong_Kong":      {"香港"},
	"Asia/Macau":          {"澳门", "澳門"},
	"Asia/Singapore":      {"新加坡"},
	"Asia/Kolkata":        {"Delhi", "New Delhi", "Mumbai", "Bengaluru"},
	"Asia/Ho_Chi_Minh":    {"Hanoi"},
	"America/Los_Angeles": {"San Francisco", "Seattle"},
	"America/New_York":    {"Boston", "Miami"},
	"America/Chicago":     {"Dallas", "Houston"},
}

// spoken maps zones to the abbreviations and everyday names of their times. Each is a place, so
// that "EST" follows daylight saving as its speaker does. A name with several zones is a question.
var spoken = []struct{ zones, names string }{
	{"America/New_York", "ET|EST|EDT|Eastern|US Eastern|East Coast|美东|美東|美国东部|美國東部"},
	{"America/Chicago", "CT|CDT|Central|US Central"},
	{"America/Denver", "MT|MDT|Mountain|US Mountain"},
	{"America/Denver America/Phoenix", "MST"},
	{"America/Los_Angeles", "PT|PST|PDT|Pacific|US Pacific|West Coast|美西|太平洋"},
	{"America/Anchorage", "AKT|AKST|AKDT|Alaska"},
	{"Pacific/Honolulu", "HST|Hawaii"},
	{"America/Halifax", "ADT"},
	{"America/Halifax America/Puerto_Rico", "Atlantic"},
	{"America/Halifax America/Puerto_Rico Asia/Riyadh", "AST"},
	{"America/St_Johns", "NST|NDT|Newfoundland"},
	{"America/Chicago Asia/Shanghai Asia/Taipei America/Mexico_City", "CST"},
	{"America/Sao_Paulo", "BRT|Brasilia"},
	{"America/Argentina/Buenos_Aires", "ART"},
	{"Europe/London", "BST|British|UK|Britain|Great Britain|England|Scotland|Wales|Northern Ireland"},
	{"Europe/Lisbon", "WET|Western European"},
	{"Europe/Berlin", "CET|CEST|MET|MEZ|MESZ|Central European"},
	{"Europe/Athens", "EET|EEST|Eastern European"},
	{"Europe/Moscow", "MSK|МСК|Москва"},
	{"Europe/Prague", "Czech Republic"},
	{"Europe/Amsterdam", "Holland"},
	{"Europe/Istanbul", "TRT|Türkiye"},
	{"Africa/Lagos", "WAT|West Africa"},
	{"Africa/Maputo", "CAT|Central Africa"},
	{"Africa/Nairobi", "EAT|East Africa"},
	{"Africa/Johannesburg", "SAST"},
	{"Asia/Kolkata Asia/Jerusalem Europe/Dublin", "IST"},
	{"America/New_York Asia/Tbilisi", "Georgia"},
	{"Asia/Dubai", "GST|Gulf|UAE"},
	{"Asia/Karachi", "PKT"},
	{"Asia/Kathmandu", "NPT"},
	{"Asia/Bangkok", "ICT|Indochina"},
	{"Asia/Jakarta", "WIB"},
	{"Asia/Makassar", "WITA"},
	{"Asia/Jayapura", "WIT"},
	{"Asia/Singapore", "SGT"},
	{"Asia/Kuala_Lumpur", "MYT"},
	{"Asia/Manila", "PHT"},
	{"Asia/Hong_Kong", "HKT"},
	{"Asia/Taipei", "臺灣"},
	{"Asia/Tokyo", "JST|東京|东京"},
	{"Asia/Seoul", "KST|Korea|한국|서울"},
	{"Australia/Sydney", "AEDT"},
	{"Australia/Sydney Australia/Brisbane", "AET|AEST|Australian Eastern"},
	{"Australia/Adelaide", "ACDT"},
	{"Australia/Adelaide Australia/Darwin", "ACST|Australian Central"},
	{"Australia/Perth", "AWST|Australian Western"},
	{"Pacific/Auckland", "NZT|NZST|NZDT"},
	{"UTC", "Coordinated Universal|Greenwich Mean"},
}

// shortCountries adds to a country's English name the short forms that x/text lacks.
var shortCountries = map[string][]string{
	"United States":  {"US", "USA", "America", "United States of America", "EEUU", "EUA", "США", "アメリカ"},
	"United Kingdom": {"UK", "England"},
	"South Korea":    {"Korea"},
}
