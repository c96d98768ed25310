meta: {type: tikray-collection}
treatment: {ignore_field: [text]}
