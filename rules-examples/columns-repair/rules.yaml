# yaml-language-server: $schema=../../schema/collection.json
# Text that fails its cast travels on, so that a later stage can repair it.
meta: {type: tikray-collection, version: 1}
pre:
  rules:
  - type: columns
    name: orders
    columns:
    - {name: id, datatype: int}
    - {name: customer, datatype: str, transform: "^row['Customer Name']; strip|title"}
    - {name: units, datatype: int, transform: "clean_int"}
    - {name: price, datatype: float, transform: "clean_float; !ignore"}
    # `v;` waits one stage, until the other two are repaired.
    - {name: total, datatype: float, transform: "v; row.units * row.price; !ignore"}
    - {name: ordered, datatype: date}
