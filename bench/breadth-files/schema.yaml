title: Event
type: object
required: [id]
links:
  - rel: user
    href: User/{id}
    templatePointers: {id: /user}
    targetHints: {backref: [events]}
properties:
  id: {type: [integer, string]}
  kind: {type: string}
  user: {type: string}
