title: Sample
type: object
required: [id, tissue]
links:
  - rel: patient
    href: Patient/{id}
    templatePointers: {id: /patient/reference}
    targetHints: {backref: [samples], regex_match: [Patient/*]}
properties:
  id: {type: string}
  tissue: {type: string}
  site: {type: string}
  patient:
    type: object
    properties:
      reference: {type: string}
