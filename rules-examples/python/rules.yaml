# yaml-language-server: $schema=../../schema/collection.json
# A generator that drops cancelled orders, gives a record for each item, and ends with a total.
meta: {type: tikray-collection, version: 1}
pre:
  rules:
  - type: python
    expression: |
      from decimal import Decimal

      def transform(records):
          total = Decimal(0)
          for dataset_id, record_id, order in records:
              if order.get("cancelled"):
                  continue
              for item in order["items"]:
                  price = Decimal(item["price"])
                  total += price
                  yield dataset_id, record_id, {"order": order["id"], "sku": item["sku"], "price": price}
          if total:
              yield dataset_id, "total", {"order": None, "sku": "total", "price": total}
