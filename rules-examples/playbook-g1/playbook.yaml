# The first generation of the format: config, the ...Load drivers, emit.
class: sifter
name: study
outdir: out

config:
  genes: data/genes.tsv
  samples: data/samples
  expression: data/expression.tsv
  trials: data/trials.xml
  drugs: data/drugs.db
  bands: data/bands.jsonl
  schema: schema
  project: pilot

inputs:
  genes:
    tableLoad: {input: "{{config.genes}}"}
  samples:
    glob:
      input: "{{config.samples}}/*.csv"
      storeFilename: file
      tableLoad: {sep: ","}
  expression:
    transposeLoad: {input: "{{config.expression}}"}
  trials:
    xmlLoad: {input: "{{config.trials}}", level: 1}
  drugs:
    sqliteLoad:
      input: "{{config.drugs}}"
      query: select name, target, phase from drugs order by name

pipelines:
  gene:
    - from: genes
    - filter: {field: taxon, match: 9606}
    - split: {field: aliases, sep: "|"}
    - fieldType: {start: int, end: int}
    - intervalIntersect:
        json: {input: "{{config.bands}}", match: chromosome, start: from, end: to}
        match: chromosome
        start: start
        end: end
        field: bands
    - emit: {name: gene}

  drug:
    - from: drugs
    - lookup:
        pipeline: {from: gene, key: symbol}
        lookup: "{{row.target}}"
        copy: {gene_id: id}
    - tableWrite: {output: drugs.tsv, columns: [name, phase, gene_id]}

  sample:
    - from: samples
    - regexReplace: {field: file, regex: '\.csv$', replace: "", dst: site}
    - project:
        mapping:
          id: "{{config.project}}-{{row.sample}}"
          patient: {reference: "Patient/{{row.patient}}"}
    - objectValidate: {schema: "{{config.schema}}", title: Sample}
    - emit: {name: "{{row.site}}"}
    - graphBuild: {schema: "{{config.schema}}", title: Sample}

  levels:
    - from: expression
    - flatMap:
        method: each_gene
        gpython: |
          def each_gene(row):
            for gene, level in row.items():
              if gene != "gene":
                yield {"sample": row["gene"], "gene": gene, "level": float(level)}
    - reduce:
        field: gene
        method: add
        init: {total: 0}
        gpython: |
          def add(row, sum):
            return {"gene": row["gene"], "total": sum["total"] + row["level"]}
    - emit: {name: totals, useName: true}

  arm:
    - from: trials
    - fieldProcess:
        field: trial.arm
        itemField: arm
        mapping: {trial: "{{row.trial.-id}}"}
    - accumulate: {field: trial, dest: arms}
    - emit: {name: trial}
