# Starts two programs, so it needs: remold run terms.yaml --allow-exec
name: terms
outdir: out

config:
  oboFile: terms.obo
  schema: schema

inputs:
  oboData:
    plugin:
      commandLine: awk -f read-obo.awk {{config.oboFile}}

pipelines:
  transform:
    - from: oboData
    - plugin:
        commandLine: grep -v '"is_obsolete"'
    - project:
        mapping:
          id: "{{row.id[0]}}"
          name: "{{row.name[0]}}"
    - map:
        method: define
        gpython: |
          def define(term):
            term["definition"] = term["def"][0].split('"')[1]
            term["parents"] = [parent.split(" ")[0] for parent in term.get("is_a", [])]
            return term
    - objectValidate: {schema: "{{config.schema}}", title: Term}
    - emit: {name: term}
