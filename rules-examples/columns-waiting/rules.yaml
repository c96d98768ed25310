# yaml-language-server: $schema=../../schema/collection.json
# An initializer that names another column waits for its final value.
meta: {type: tikray-collection, version: 1}
pre:
  rules:
  - type: columns
    name: foobar
    functions:
      doubleit: int(v) * 2
    columns:
    - {name: id, datatype: int}
    - {name: val_1, datatype: int, transform: "^row.a"}
    - {name: val_2, datatype: int, transform: "^row.b;doubleit"}
    - {name: val_3, datatype: str, transform: "^str(row.val_2)"}
    # In stage 1, val_2 is not doubled yet. In stage 2 it is.
    - {name: in_stage_1, datatype: str, transform: "str(row.val_2)"}
    - {name: in_stage_2, datatype: str, transform: "v;str(row.val_2)"}
