meta: {type: tikray-collection}
pre:
  rules: [{type: jq, expression: 'map(if .kind == "oak" then error("an oak") end)'}]
