# The builtins that are written in jq. Each definition starts a line; the lines inside it are indented.
# A call is inlined, so an argument that is named twice here is compiled twice. Names with a leading _ are internal.

# Filters
def select(condition): if condition then . else empty end;
def not: if . then false else true end;
def error(message): message | error;
def nulls: select(. == null);
def values: select(. != null);
def booleans: select(type == "boolean");
def numbers: select(type == "number");
def strings: select(type == "string");
def arrays: select(type == "array");
def objects: select(type == "object");
def iterables: select(type | . == "array" or . == "object");
def scalars: select(type | . != "array" and . != "object");
def finites: select(isfinite);
def normals: select(isnormal);
def isfinite: type == "number" and (isinfinite | not);
def abs: if . < 0 then -. end;

# Generators
def range($upto): _range(0; $upto);
def range($from; $upto): _range($from; $upto);
def range($from; $upto; $step):
  if $step == 0 then empty
  else $from | while(if $step > 0 then . < $upto else $step < 0 and . > $upto end; . + $step) end;
def while(condition; next): def loop: select(condition) | ., (next | loop); loop;
def until(condition; next): def loop: if condition then . else next | loop end; loop;
def repeat(f): def loop: f, loop; loop;
def recurse: ..;
def recurse(children): def visit: ., (children | visit); visit;
def recurse(children; condition): recurse(children | select(condition));
def limit($count; outputs):
  if $count < 0 then error("limit doesn't support negative count")
  elif $count == 0 then empty
  else _take($count; outputs) end;
def skip($count; outputs):
  if $count < 0 then error("skip doesn't support negative count")
  else foreach outputs as $output ($count; . - 1; select(. < 0) | $output) end;
def nth($index; outputs):
  if $index < 0 then error("nth doesn't support negative indices") else first(skip($index; outputs)) end;
def last(outputs): reduce outputs as $output ([]; [$output]) | .[];
def isempty(outputs): first(outputs | true) // false | not;
def any(outputs; condition): first(outputs | select(condition) | true) // false;
def all(outputs; condition): any(outputs; condition | not) | not;
def any(condition): any(.[]; condition);
def all(condition): all(.[]; condition);
def any: any(.);
def all: all(.);
def input: _no_input;
def inputs: empty;
def debug(message): (message | debug | empty), .;
def halt_error($status): halt_error;

# Arrays and objects
def map(f): [.[] | f];
def map_values(f): .[] |= f;
def with_entries(f): to_entries | map(f) | from_entries;
def walk(f): _walk_inside(f) | f;
def add(terms): reduce terms as $term (null; . + $term);
def add: add(.[]);
def first: .[0];
def last: .[-1];
def nth($index): .[$index];
def in(container): . as $key | container | has($key);
def inside(whole): . as $part | whole | contains($part);
def flatten: _flatten(infinite);
def flatten($depth): if $depth < 0 then error("flatten depth must not be negative") else _flatten($depth) end;
def transpose: . as $rows | [range(map(length) | max // 0) as $column | $rows | map(.[$column])];
def combinations:
  def from($row): if $row >= length then [] else .[$row][] as $item | [$item] + from($row + 1) end;
  from(0);
def combinations(count): . as $items | [range(count) | $items] | combinations;
def indices($part):
  if type == "string" and ($part | type) == "string" then _strindices($part)
  elif type == "array" then .[$part | if type != "array" then [.] end]
  else .[$part] end;
def index($part): indices($part) | first;
def rindex($part): indices($part) | .[-1:] | first;

# Paths and streams
def paths: path(.[]? | ..);
def paths(condition): path(.. | select(condition)) | select(. != []);
def pick(wanted): . as $whole | reduce path(wanted) as $path (null; setpath($path; $whole | getpath($path)));
def tostream:
  def events($path):
    if isempty(.[]?) then [$path, .]
    else keys_unsorted as $keys | ($keys[] as $key | .[$key] | events($path + [$key])), [$path + [$keys[-1]]] end;
  events([]);
def fromstream(events):
  foreach events as $event ([null, false];
    (if .[1] then null else .[0] end) as $so_far | ($event[0] | length) as $depth
    | if ($event | length) == 2 then [($so_far | setpath($event[0]; $event[1])), $depth == 0]
      else [$so_far, $depth == 1] end;
    select(.[1]) | .[0]);
def truncate_stream(events):
  . as $levels | null | events | select((.[0] | length) > $levels) | .[0] |= .[$levels:];

# SQL-style operators
def IN(candidates): any(candidates == .; .);
def IN(source; candidates): any(source == candidates; .);
def INDEX(rows; key): reduce rows as $row ({}; .[$row | key | tostring] = $row);
def INDEX(key): INDEX(.[]; key);
def JOIN($index; rows; key): rows | [., $index[key]];
def JOIN($index; rows; key; combine): JOIN($index; rows; key) | combine;
def JOIN($index; key): [JOIN($index; .[]; key)];

# Strings and regular expressions
def trimstr($affix): ltrimstr($affix) | rtrimstr($affix);
def test($pattern): test(_regex($pattern); _flags($pattern));
def match($pattern): match(_regex($pattern); _flags($pattern));
def capture($pattern): capture(_regex($pattern); _flags($pattern));
def match(regex; flags): _matches(regex; flags)[];
def capture(regex; flags): match(regex; flags) | reduce (.captures[] | select(.name)) as $group ({}; .[$group.name] = $group.string);
def scan($regex; $flags):
  match($regex; "g" + $flags) | if .captures == [] then .string else .captures | map(.string) end;
def scan($regex): scan($regex; null);
def splits($regex; flags): split($regex; flags)[];
def splits($regex): splits($regex; null);
def sub($regex; replacement; $flags): _substitute($regex; replacement; $flags);
def sub($regex; replacement): sub($regex; replacement; null);
def gsub($regex; replacement; flags): sub($regex; replacement; flags + "g");
def gsub($regex; replacement): sub($regex; replacement; "g");

# Dates
def todate: strftime("%Y-%m-%dT%H:%M:%SZ");
def todateiso8601: todate;
def fromdate: strptime("%Y-%m-%dT%H:%M:%SZ") | mktime;
def fromdateiso8601: fromdate;
def localtime: gmtime;

# tikray's helpers
def to_array: if . == null then [] elif type != "array" then [.] end;
def to_object($options):
  if type == "object" then .
  elif . == null then select($options.zap | not)
  elif $options.key == null then error("to_object needs a key to wrap \(tojson) in, as in to_object({key: \"id\"})")
  else {($options.key): .} end;
def del_array_of_objects: if is_array_of_objects then null end;
def prune_array_of_objects: walk(del_array_of_objects);
def prune_null: values | _without_nulls;
