# yaml-language-server: $schema=../../schema/collection.json
# Every column finishes a stage before any starts the next.
meta: {type: tikray-collection, version: 1}
pre:
  rules:
  - type: columns
    name: extable
    functions:
      doubleit: int(v) * 2
    columns:
    - {name: id, datatype: int}
    - {name: b, datatype: int}
    - {name: v1, datatype: int, transform: "^row.a"}
    - {name: v2, datatype: int, transform: "row.v1;doubleit"}
    - {name: v3, datatype: int, transform: "^row.a;doubleit"}
