title: Term
type: object
required: [id, name, definition]
properties:
  id: {type: string, pattern: "^[A-Z]+:[0-9]+$"}
  name: {type: string}
  definition: {type: string}
  parents: {type: array, items: {type: string}}
