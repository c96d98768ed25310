# Needs --plugins integrations/locus-name-concat/target; docs/plugins.md says how to build it.
meta: {type: tikray-collection}
address: {container: lab, name: samples}
pre:
  rules:
  - transform_type: locus_name_concat
    transform_name: locus names
    filter_stream: ["*"]
    input_field1: accession number
    input_field2: genus
    input_field3: species
    output_title: locus_name
