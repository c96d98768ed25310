# Each case has `rules`, and the `files` beside them. It is `refused` on loading, `fails` while it runs, or turns `in`
# into `out`, with `rejects` (line and text) and the fields that the last rule `pruned`.

project sees the record as it came in:
  rules: [{type: project, rename: {a: b, b: a}, mapping: {a.b: "{{row.a}}", c: "{{row.b}}", $.p.q: [{n: 1, t: "x{{row.c}}"}, null]}}]
  in: [{a: 9007199254740993, b: 2.50, c: old}]
  out: [{b: 9007199254740993, a: 2.50, c: "2.5", a.b: "9007199254740993", p: {q: [{n: 1, t: xold}, null]}}]
project counts what a rename replaces:
  rules: [{type: project, rename: {a: b}}]
  in: [{a: 1, b: 2}, {b: 2, a: 1}]
  out: [{b: 1}, {b: 1}]
  pruned: {b: 2}
project refuses a broken template:
  rules: [{type: project, mapping: {a: [ok, "{{row.a"]}}]
  refused: "mapping.a[1]"
a record must be an object:
  rules: [{type: dropNull}]
  in: [{a: null, b: {c: null}}, 1]
  out: [{b: {c: null}}]
  rejects: ["2 1"]

filter exists:
  rules: [{type: filter, field: a.b, check: null}]
  in: [{a: {b: null}}, {a: {b: ""}}, {a: {}}, {a: null}]
  out: [{a: {b: null}}, {a: {b: ""}}]
filter hasValue:
  rules: [{type: filter, field: a, check: hasValue}]
  in: [{a: 0}, {a: false}, {a: [1]}, {a: x}, {a: []}, {a: {}}, {a: ""}, {a: null}, {}]
  out: [{a: 0}, {a: false}, {a: [1]}, {a: x}]
filter not:
  rules: [{type: filter, field: a, check: not, match: "{{row.b}}"}]
  in: [{a: x, b: x}, {a: y, b: x}, {b: x}, {a: null, b: x}]
  out: [{a: y, b: x}, {a: null, b: x}]
filter match:
  rules: [{type: filter, field: a, match: 9606}, {type: filter, field: none, value: "{{row.a}}!", match: "9606!"}]
  in: [{a: 9606}, {a: "9606"}, {a: "96060"}, {a: ["9606"]}, {}]
  out: [{a: 9606}, {a: "9606"}]
filter refuses an unknown check:
  rules: [{type: filter, field: a, check: hasvalu}]
  refused: did you mean "hasValue"

fieldProcess:
  rules: [{type: fieldProcess, field: a.b, itemField: i, mapping: {id: "{{row.id}}"}}]
  in: [{id: 1, a: {b: [{id: own, x: 1}, s, null]}}, {id: 2, a: {b: {x: 2}}}, {id: 3}, {a: {b: text}}, {a: {b: []}}]
  out: [{id: "1", x: 1}, {i: s, id: "1"}, {i: null, id: "1"}, {x: 2, id: "2"}]
  pruned: {a.b: 1}

clean stores the rest:
  rules: [{type: clean, fields: [a, z], storeExtra: rest, removeEmpty: true}]
  in: [{a: "", b: 1}, {a: 1}]
  out: [{a: "", rest: {b: 1}}, {a: 1, rest: {}}]
clean removes empty strings:
  rules: [{type: clean, removeEmpty: true}]
  in: [{a: "", b: null, c: [], d: " "}]
  out: [{b: null, c: [], d: " "}]
clean refuses to keep nothing:
  rules: [{type: clean}]
  refused: keep nothing

fieldType:
  rules: [{type: fieldType, i: int, f: float, l: list, fields: {type: integer}}]
  in: [{i: "+007", f: ".5", l: null, type: "1"}, {i: "9223372036854775807", f: "1.0e-400", l: [1]}, {i: 1.5, f: "NaN"}, {i: "", f: "-"}]
  out: [{i: 7, f: 0.5, l: [null], type: 1}, {i: 9223372036854775807, f: 1.0E-400, l: [1]}, {i: 1.5, f: null}, {i: null, f: null}]
fieldType nulls nothing unseen:
  rules: [{type: fieldType, i: int, f: float}]
  in: [{i: "1.0", f: "2"}, {i: "9223372036854775808", f: "1e999"}, {f: "1_0"}]
  out: [{i: null, f: 2.0}, {i: null, f: null}, {f: null}]
  rejects: ['1 {"i":"1.0","f":"2"}', '2 {"i":"9223372036854775808","f":"1e999"}', '3 {"f":"1_0"}']
fieldType refuses an unknown type:
  rules: [{type: fieldType, a: flaot}]
  refused: did you mean "float"

split:
  rules: [{type: split, field: o.s, sep: "|"}, {type: split, field: c, sep: ""}]
  in: [{o: {s: "a||b|"}, c: "a😀"}, {o: [{s: ""}, {s: 1}]}]
  out: [{o: {s: [a, "", b, ""]}, c: [a, "😀"]}, {o: [{s: [""]}, {s: 1}]}]
fieldParse keeps whole values and invents no key:
  rules: [{type: fieldParse, field: f}]
  in: [{f: "a=b=c; d;e=1;e=2;"}, {f: 1}]
  out: [{f: {a: b=c, " d": true, e: "2"}}, {f: 1}]
  pruned: {f.e: 1}
jsonParse:
  rules: [{type: jsonParse, field: j, dest: d}]
  in: [{j: "[9007199254740993]"}, {j: "{"}]
  out: [{j: "[9007199254740993]", d: [9007199254740993]}]
  rejects: ['2 {"j":"{"}']
regexReplace:
  rules: [{type: regexReplace, field: s, dst: d, regex: '(?P<w>[a-z]+)(\d)?', replace: '${2}$1\$${w}{{row.p}}${w}'}]
  in: [{s: "ab1-c", p: $1}, {s: 1}]
  out: [{s: "ab1-c", p: $1, d: '1ab\${w}$1ab-c\${w}$1c'}, {s: 1}]
regexReplace skips an empty match after a match:
  rules: [{type: regexReplace, field: s, regex: "a*", replace: "-"}, {type: regexReplace, field: t, regex: "^a", replace: ""}]
  in: [{s: "baac😀", t: aaa}, {s: ""}]
  out: [{s: "-b-c-😀-", t: aa}, {s: "-"}]
regexReplace refuses an unknown group:
  rules: [{type: regexReplace, field: s, regex: (a), replace: $2}]
  refused: no group 2
hash and uuid:
  rules:
    - {type: hash, field: h, value: "{{row.k}}", method: sha1}
    - {type: uuid, field: u, value: "{{row.k}}", namespace: example.org}
  in: [{k: abc}]
  out: [{k: abc, h: a9993e364706816aba3e25717850c26c9cd0d89d, u: c11f3db0-3356-5573-a5f6-f33bc93194fd}]

lookup replaces strings, items and keys, and keeps the rest:
  files: {t.tsv.gz: "\uFEFFk\tv\r\na\told\r\n\r\n#b\t\"B\tb\"\r\na\tA\tsurplus\r\nc\t5\" disk"}
  rules: [{type: lookup, replace: x, tsv: {input: t.tsv.gz, key: k, value: v}}]
  in: [{x: a}, {x: ["#b", 1, null, z, {a: 1}, c]}, {x: {a: 1, z: 2}}, {x: {a: 1, A: 2}}, {x: 1}, {}]
  out: [{x: A}, {x: ["B\tb", 1, null, z, {a: 1}, '5" disk']}, {x: {A: 1, z: 2}}, {x: {A: 1}}, {x: 1}, {}]
  pruned: {x.A: 1}
lookup copies the columns that a row has:
  files: {t.json: "{\"k\":\"1\",\"n\":[2],\"m\":null}\n{\"k\":2,\"n\":3}\n{\"k\":\"3\"}"}
  rules: [{type: lookup, lookup: "{{row.id}}", copy: {a: n, b: m}, json: {input: t.json, key: k}}]
  in: [{id: 1, a: old}, {id: 2}, {id: 3, a: old}]
  out: [{id: 1, a: [2], b: null}, {id: 2}, {id: 3, a: old}]
lookup replaces with objects:
  rules: [{type: lookup, lookup: ignored, replace: x, copy: {id: value}, table: {a: 1}}]
  in: [{x: a}, {x: [a, b]}]
  out: [{x: {id: "1"}}, {x: [{id: "1"}, b]}]
lookup stops at a misspelt column:
  files: {t.csv: "gene,name\na,b"}
  rules: [{type: lookup, replace: x, tsv: {input: t.csv, sep: ",", key: gene, value: nmae}}]
  in: [{x: a}]
  fails: did you mean "name"
lookup stops at a misspelt key:
  files: {t.json: {gene: a, name: b}}
  rules: [{type: lookup, replace: x, json: {input: t.json, key: gnee, value: name}}]
  in: [{x: a}]
  fails: no column "gnee"
lookup stops at a broken table:
  files: {t.json: "{\"k\":\"a\",\"v\":1}\n{oops"}
  rules: [{type: lookup, replace: x, json: {input: t.json, key: k, value: v}}]
  in: [{x: a}]
  fails: "t.json"
lookup needs its file:
  rules: [{type: lookup, replace: x, tsv: {input: none.tsv, key: k, value: v}}]
  refused: none.tsv
lookup has no pipelines in a rule file:
  rules: [{type: lookup, replace: x, pipeline: {from: p, key: k, value: v}}]
  refused: no input or pipeline named "p"

intervalIntersect keeps points and duplicates:
  files: {i.json: "{\"c\":\"1\",\"a\":5,\"b\":9}\n{\"c\":\"1\",\"a\":\"5\",\"b\":5}\n{\"c\":\"1\",\"a\":5,\"b\":9}"}
  rules: [{type: intervalIntersect, field: f, match: m, start: s, end: e, json: {input: i.json, match: c, start: a, end: b}}]
  in: [{m: "1", s: 1, e: "5"}, {m: "1", s: 10, e: 11}, {m: "2", s: 5, e: 5}, {m: "1", s: 5}, {m: "1", s: x, e: 5}]
  out:
    - {m: "1", s: 1, e: "5", f: [{c: "1", a: "5", b: 5}, {c: "1", a: 5, b: 9}, {c: "1", a: 5, b: 9}]}
    - {m: "1", s: 10, e: 11, f: []}
    - {m: "2", s: 5, e: 5}
    - {m: "1", s: 5}
  rejects: ['5 {"m":"1","s":"x","e":5}']
intervalIntersect stops at a bad bound in its table:
  files: {i.json: {c: "1", a: x, b: 9}}
  rules: [{type: intervalIntersect, field: f, match: c, start: a, end: b, json: {input: i.json, match: c, start: a, end: b}}]
  in: [{}]
  fails: expected an integer

accumulate loses no record:
  rules: [{type: accumulate, field: k, dest: d}]
  in: [{k: ""}, {k: a}, {}, {k: a}, {k: 1}, {k: a}]
  out: [{k: "", d: [{k: ""}]}, {k: a, d: [{k: a}, {k: a}]}, {k: 1, d: [{k: 1}]}, {k: a, d: [{k: a}]}]
  rejects: ["3 {}"]
accumulate invents no group:
  rules: [{type: accumulate, field: k, dest: d}]
  in: []
  out: []
reduce takes the record first, and loses none:
  rules: [{type: reduce, field: k, init: {ns: []}, method: f, gpython: "def f(row, acc):\n\tacc['ns'].append(row['n'])\n\treturn acc"}]
  in: [{k: "😀", n: 0}, {k: b, n: 1}, {k: "\uFFFD", n: 2}, {k: null}, {k: b}, {k: b, n: 3}, {k: "", n: 4}]
  out: [{ns: [4]}, {ns: [1, 3]}, {ns: [2]}, {ns: [0]}]
  rejects: ['4 {"k":null}', '5 {"k":"b"}']

map passes on only objects:
  files:
    f.py: |
      import hashlib
      def f(row):
        if row['n'] == 1: return None
        if row['n'] == 2: raise ValueError('no')
        if row['n'] == 3: return {'a': {1}}
        if row['n'] == 4: return {'a': float('nan')}
        return {'z': str(row['n']), 'big': row['n'] ** 30, 'd': '%d' % 2.5, 'h': hashlib.md5(b'abc').hexdigest()[:4]}
  rules: [{type: fieldProcess, field: ns, itemField: n}, {type: map, method: f, gpython: {$ref: f.py}}]
  in: [{ns: [1, 2, 10, 3, 4]}]
  out: [{z: "10", big: 1000000000000000000000000000000, d: "2", h: "9001"}]
  rejects: ['1 {"n":1}', '1 {"n":2}', '1 {"n":3}', '1 {"n":4}']
flatMap gives all of a generator or nothing:
  rules: [{type: flatMap, method: f, gpython: "raise Exception()", python: "def f(row):\n  for n in row['ns']:\n    yield {'n': 4 // n}"}]
  in: [{ns: [1, 2]}, {ns: []}, {ns: [1, 0]}]
  out: [{n: 4}, {n: 2}]
  rejects: ['3 {"ns":[1,0]}']
filter wants True, and does not drop what is only truthy:
  rules: [{type: filter, method: f, gpython: "def f(row):\n  return row.pop('a')"}]
  in: [{a: true}, {a: 1}, {a: false}, {a: null}]
  out: [{a: true}]
  rejects: ['2 {"a":1}']
code must compile:
  rules: [{type: map, method: f, gpython: "def f(row:"}]
  refused: SyntaxError
code must have the method:
  rules: [{type: map, method: fxi, gpython: "def fix(row): pass"}]
  refused: did you mean "fix"
code must be there:
  rules: [{type: map, method: f, gpython: {$ref: none.py}}]
  refused: none.py

objectValidate prunes, then validates:
  files: &schemas
    s/_definitions.yaml: {when: {type: [string, "null"], format: date-time, term: {$ref: "_terms.yaml#/none"}}}
    s/empty.yaml: ""
    s/broken.yaml: "title: Case\n\t{"
    s/dangling.yaml: {title: Dangling, properties: {a: {$ref: none.yaml}}}
    s/wrong.yml: {title: Wrong, properties: {a: {type: strng}}}
    s/reference.yaml: {$id: ref, title: Reference, type: object, properties: {id: {type: string}, to: {$ref: "#"}}}
    s/case.yaml:
      $schema: https://json-schema.org/draft/2020-12/schema
      $id: case
      title: Case
      type: object
      required: [id]
      additionalProperties: false
      links: [{rel: x}]
      properties:
        id: {type: string}
        n: {type: integer, default: 1}
        when: {$ref: "_definitions.yaml#/when"}
        free: {type: object}
        open: {type: [object, "null"], additionalProperties: true}
        texts: {type: object, additionalProperties: {type: string}}
        refs: {type: [array], items: {$ref: reference.yaml}}
        any: {anyOf: [{type: object}]}
        links: {type: array, items: {$ref: "https://json-schema.org/draft/2020-12/links"}}
  rules: [{type: objectValidate, schema: s, title: Case}]
  in:
    - {id: a, n: 3.0, when: soon, x: 1, free: {a: 1}, open: {a: 1}, texts: {a: x, b: 1}, any: {a: 1}}
    - {id: b, x: 2, open: null, refs: [{id: r, to: {x: 1}, x: 1}, 5], links: [{rel: r, href: h, x: 1}]}
    - {id: 1, y: 1}
    - {id: c, refs: {}, links: [{rel: r}]}
  out:
    - {id: a, n: 3.0, when: soon, free: {}, open: {a: 1}, texts: {a: x}, any: {a: 1}}
    - {id: b, refs: [{id: r, to: {}}], links: [{rel: r, href: h}]}
  rejects: ['3 {"id":1,"y":1}', '4 {"id":"c","refs":{},"links":[{"rel":"r"}]}']
  pruned: {x: 2, free.a: 1, texts.b: 1, open: 1, "refs[]": 1, "refs[].x": 1, "refs[].to.x": 1, "links[].x": 1}
objectValidate knows titles by their case:
  files: *schemas
  rules: [{type: objectValidate, schema: s, title: case}]
  refused: did you mean "Case"
objectValidate names a dangling reference:
  files: *schemas
  rules: [{type: objectValidate, schema: s, title: Dangling}]
  refused: none.yaml
objectValidate names a wrong schema:
  files: *schemas
  rules: [{type: objectValidate, schema: s, title: Wrong}]
  refused: wrong.yml at /properties/a/type
objectValidate finds a title in a file, and takes a uri and earlier drafts:
  files:
    all.json: {anyOf: [{$ref: "#/$defs/a%20b"}], $defs: {a b: {title: A, properties: {n: {}, t: {}}}}}
    old.yaml:
      $schema: http://json-schema.org/draft-04/schema#
      part: {properties: {n: {minimum: 1, exclusiveMinimum: true}, t: {items: [{type: string}], additionalItems: false}}}
  rules: [{type: objectValidate, schema: all.json, title: A}, {type: objectValidate, schema: ., uri: "old.yaml#/part"}]
  in: [{n: 2, t: [a], x: 1}, {n: 1}, {t: [a, b]}]
  out: [{n: 2, t: [a]}]
  rejects: ['2 {"n":1}', '3 {"t":["a","b"]}']
objectValidate fetches nothing:
  files: {s.yaml: {title: S, properties: {a: {$ref: "https://schemas.invalid/a.json"}}}}
  rules: [{type: objectValidate, schema: s.yaml, title: S}]
  refused: never fetched
objectValidate refuses a circle:
  files: {s.yaml: {title: S, $ref: "#"}}
  rules: [{type: objectValidate, schema: s.yaml, title: S}]
  refused: circle
lookup refuses a table whose keys cannot match:
  files: {t.json: {k: 1, v: one}}
  rules: [{type: lookup, replace: a, json: {input: t.json, key: k, value: v}}]
  in: [{a: "1"}]
  fails: has a string under "k"
lookup refuses a table without a column to copy:
  files: {t.tsv: "k\tv\n1\tone\n"}
  rules: [{type: lookup, lookup: "{{row.a}}", copy: {b: w}, tsv: {input: t.tsv}}]
  in: [{a: "1"}]
  fails: has no column "w"
lookup reads a spreadsheet's table:
  files: {t.tsv: "k \tv \t\n\tnone\t\n\t\t\n"}
  rules: [{type: lookup, replace: a, tsv: {input: t.tsv, sep: '\t', key: k, value: v}}]
  in: [{a: ""}]
  out: [{a: none}]
