name: plasweave_train
description: Train a model on isolates whose plasmids are known, or widen the shipped one
keywords:
  - plasmid
  - training
  - model
tools:
  - plasweave:
      description: Plasmids and their genes from short-read assembly graphs
      licence:
        - MIT
input:
  - - meta:
        type: map
        description: 'The model, such as `[id: ''klebsiella'']`'
    - sheet:
        type: file
        description: A table with the columns `sample`, `assembly` and `reference`, and optionally `lineage`.
          Its paths are relative. With `[]`, the references widen the shipped model.
        ontologies: []
    - files:
        type: file
        description: The files or folders that the sheet's paths start with, or `[]`
        ontologies: []
  - references:
      type: file
      description: Closed genomes or plasmid collections to widen the model with, or `[]`
      ontologies:
        - edam: http://edamontology.org/format_1929
output:
  model:
    - - meta:
          type: map
          description: 'The model, such as `[id: ''klebsiella'']`'
      - ${prefix}.model:
          type: file
          description: The model, for `classify` and `weave`
          pattern: '*.model'
          ontologies: []
  versions_plasweave:
    - - ${task.process}:
          type: string
          description: The process
      - plasweave:
          type: string
          description: The tool
      - plasweave --version | cut -d " " -f 2:
          type: eval
          description: The tool's version
topics:
  versions:
    - - ${task.process}:
          type: string
          description: The process
      - plasweave:
          type: string
          description: The tool
      - plasweave --version | cut -d " " -f 2:
          type: eval
          description: The tool's version
authors:
  - The plasweave project
maintainers:
  - The plasweave project
