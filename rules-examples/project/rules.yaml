# yaml-language-server: $schema=../../schema/project.json
# One file for a whole directory: shop/orders.jsonl has the address shop.orders.
meta: {type: tikray-project, version: 1}
collections:
- address: {container: shop, name: orders}
  bucket:
    values:
      rules:
      - {pointer: /_id, transformer: operator.itemgetter, args: [$oid]}
      - {pointer: /placed, transformer: to_unixtime}
- address: {container: shop, name: products}
  pre:
    rules:
    - {type: rson, expression: $.items}
  bucket:
    transon:
      rules:
      - {pointer: /sku, template: {$: call, name: upper}}
