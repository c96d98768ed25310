# yaml-language-server: $schema=../../schema/collection.json
# Segments chain through v, with no cast between them. The columns add up to 45, 180, 180 and 24.
meta: {type: tikray-collection, version: 1}
pre:
  rules:
  - type: columns
    name: sums
    functions:
      # int_n cuts a fraction off, where int would round it.
      doubleit: int_n(v) * 2
    columns:
    - {name: c, datatype: int, transform: "^row.a"}
    - {name: twice, datatype: int, transform: "^row.a;doubleit|doubleit"}
    - {name: product, datatype: int, transform: "^row.a;row.c*2|doubleit"}
    - {name: thirds, datatype: int, transform: "^row.a;row.c/3|doubleit"}
