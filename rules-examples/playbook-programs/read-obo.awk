# Prints each [Term] of an OBO file as one JSON object, with a list of values for each tag.
function flush(    i, line) {
    for (i = 1; i <= count; i++) line = line (i > 1 ? "," : "{") "\"" tags[i] "\":[" values[tags[i]] "]"
    if (count) print line "}"
    count = 0
    split("", values)
}
/^\[/ { flush(); inTerm = $0 == "[Term]" }
inTerm && match($0, /^[a-z_]+: /) {
    tag = substr($0, 1, RLENGTH - 2)
    value = substr($0, RLENGTH + 1)
    gsub(/[\\"]/, "\\\\&", value)
    if (tag in values) values[tag] = values[tag] ","
    else tags[++count] = tag
    values[tag] = values[tag] "\"" value "\""
}
END { flush() }
