name: assembly_plasmids
description: Find the plasmids of bacterial isolates, and their genes, from assemblies
keywords:
  - plasmid
  - assembly graph
  - antimicrobial resistance
components:
  - plasweave/annotate
  - plasweave/centrifuge
  - plasweave/classify
  - plasweave/evaluate
  - plasweave/features
  - plasweave/flow
  - plasweave/platon
  - plasweave/results
  - plasweave/rfplasmid
  - plasweave/walks
  - plasweave/weave
input:
  - ch_samples:
      type: file
      description: |
        `[meta, assembly]`, or `[meta, files]` where `files` maps sample sheet columns to files.
        Samples are chunked in the order in which they arrive: sort them for -resume to work.
  - methods:
      type: list
      description: Any of `weave`, `flow` and `walks`. The first is reported.
  - options:
      type: map
      description: |
        All optional: `chunk_size`; the files `model` and `genes`; a list of `markers`; and `platon_db`,
        `centrifuge_db` and `rfplasmid_species`, which need `--fasta` in PLASWEAVE_FEATURES' `ext.args`.
        `before_results` is a closure, called before each chunk's result files are made.
output:
  - plasmids:
      type: file
      description: "`[meta, table]`: the plasmids of each sample that succeeded"
      pattern: "*.plasmids.tsv"
  - files:
      type: file
      description: "`[chunk, files]`: every result file of a chunk's samples"
  - summaries:
      type: directory
      description: "`[chunk, folder]`: what PLASWEAVE_REPORT reads, failed samples included"
authors:
  - The plasweave project
maintainers:
  - The plasweave project
