# yaml-language-server: $schema=../../schema/project.json
# One generator reads sensors/a.jsonl and then sensors/b.jsonl. It skips negative readings and doubles the rest.
meta: {type: tikray-project, version: 1}
stream:
  datasets: [a, b]
  rules:
  - type: python
    expression: |
      def transform(records):
          for dataset_id, record_id, record in records:
              if record["n"] >= 0:
                  record["n"] *= 2
                  yield dataset_id, record_id, record
