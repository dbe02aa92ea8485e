package input

const popular = `UTC America/Los_Angeles America/Denver America/Chicago America/New_York
	America/Sao_Paulo Europe/London Europe/Berlin Europe/Kyiv Europe/Moscow Africa/Lagos Asia/Dubai
	Asia/Kolkata Asia/Jakarta Asia/Shanghai Asia/Hong_Kong Asia/Taipei Asia/Singapore Asia/Tokyo
	Australia/Sydney Pacific/Auckland`

// spoken maps zones to the international abbreviations and names of their times. Each is a place, so that "EST"
// follows daylight saving as its speaker does. A name with several zones makes the bot ask which is meant.
// Cities, and names in other languages, are in the language files.
var spoken = []struct{ zones, names string }{
	{"America/New_York", "ET|EST|EDT|Eastern|US Eastern|East Coast"},
	{"America/Chicago", "CT|CDT|Central|US Central"},
	{"America/Denver", "MT|MDT|Mountain|US Mountain"},
	{"America/Denver America/Phoenix", "MST"},
	{"America/Los_Angeles", "PT|PST|PDT|Pacific|US Pacific|West Coast"},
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
	{"Europe/Berlin", "CET|CEST|MET|Central European"},
	{"Europe/Athens", "EET|EEST|Eastern European"},
	{"Europe/Moscow", "MSK"},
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
	{"Asia/Tokyo", "JST"},
	{"Asia/Seoul", "KST|Korea"},
	{"Australia/Sydney", "AEDT"},
	{"Australia/Sydney Australia/Brisbane", "AET|AEST|Australian Eastern"},
	{"Australia/Adelaide", "ACDT"},
	{"Australia/Adelaide Australia/Darwin", "ACST|Australian Central"},
	{"Australia/Perth", "AWST|Australian Western"},
	{"Pacific/Auckland", "NZT|NZST|NZDT"},
	{"UTC", "Coordinated Universal|Greenwich Mean"},
}
