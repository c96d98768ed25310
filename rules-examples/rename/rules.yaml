# yaml-language-server: $schema=../../schema/bucket.json
# Renames fields where they stand. A record that lacks one is left alone.
meta: {type: tikray-bucket, version: 1}
names:
  rules:
  - {old: _id, new: id}
  - {old: Product Name, new: name}
  - {old: unitPrice, new: unit_price}
