# yaml-language-server: $schema=../../schema/collection.json
# Drops one field by its path, all nulls, and one name at every depth.
meta: {type: tikray-collection, version: 1}
pre:
  rules:
  - type: jq
    expression: .[] |= (del(.debug) | prune_null)
treatment:
  ignore_field: [token]
