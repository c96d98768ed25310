title: Order
type: object
links:
  - rel: buyer
    href: Customer/{id}
    templatePointers: {id: /buyer}
    targetHints: {backref: [orders], regex_match: [Customer/*]}
properties:
  id: {type: string}
  state: {enum: [open, shipped]}
  buyer: {type: string}
