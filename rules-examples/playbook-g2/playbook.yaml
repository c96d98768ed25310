# The second generation of the format: params, path, outputs.
name: shop
outdir: out

params:
  data: {type: dir, default: data}
  currency: {type: string, default: EUR}

inputs:
  orders:
    json: {path: "{{params.data}}/orders.jsonl"}
  dump:
    sqldump: {path: "{{params.data}}/shop.sql", tables: [customers]}
  visits:
    avro: {path: "{{params.data}}/visits.avro"}
  states:
    embedded:
      - {code: o, name: open}
      - {code: s, name: shipped}

pipelines:
  order:
    - from: orders
    - distinct: {value: "{{row.number}}"}
    - dropNull: {}
    - jsonParse: {field: basket, dest: items}
    - fieldParse: {field: campaign}
    - lookup:
        pipeline: {from: states, key: code, value: name}
        replace: state
    - uuid: {field: id, value: "{{row.number}}"}
    - project:
        mapping:
          currency: "{{params.currency}}"
          buyer: "Customer/{{row.customer}}"
    - clean: {fields: [id, number, state, buyer, items, campaign, currency]}

  customer:
    - from: dump
    - fieldProcess: {field: data}
    - hash: {field: email, value: "{{row.email}}", method: sha256}
    - rules: {path: data/customers.yaml}

  visit:
    - from: visits
    - map:
        method: unwrap
        python: |
          def unwrap(row):
              return dict(row, referrer=(row["referrer"] or {}).get("string"))
    - jq: "sort_by(.page)"
    - debug: {label: visit}

outputs:
  orders:
    json: {from: order, path: orders.jsonl}
  customers:
    table: {from: customer, path: tables/customers.csv, sep: ",", columns: [id, full_name, email]}
  visits:
    json: {from: visit, path: visits.jsonl.gz}
  graph:
    graph: {from: order, path: orders, schema: "{{params.data}}/order.yaml", title: Order, clean: true}
