# A new column from three others. plugin.yaml does the same with a plug-in.
meta: {type: tikray-collection}
pre:
  rules:
  - type: jq
    expression: 'map(.locus_name = ."accession number" + (.genus[:1] + .species[:1] | ascii_upcase))'
