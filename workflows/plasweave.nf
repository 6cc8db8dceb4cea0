include { PLASWEAVE_REPORT  } from '../modules/plasweave/report'
include { PLASWEAVE_SHEET   } from '../modules/plasweave/sheet'
include { ASSEMBLY_PLASMIDS } from '../subworkflows/plasweave/assembly_plasmids'
include { VERDICT           } from '../subworkflows/local/verdict'

include { isPresent ; stageable } from '../subworkflows/plasweave/assembly_plasmids/chunks'
include { clearResults ; listPublished ; obstacle ; publishedNames } from '../subworkflows/local/outdir'
include { readSamples } from '../subworkflows/local/samples'

workflow PLASWEAVE {
    take:
    options // map: every parameter, checked and typed

    main:
    def cohort = [id: 'cohort']
    def sheet = stageable(options.input)
    def stored_cohort = options.cohort ? stageable(options.cohort) : []
    def outdir = file(options.outdir, glob: false)

    PLASWEAVE_SHEET([cohort, sheet])

    // Earlier results go only when the first new ones are due, so that a bad input does not cost them.
    def cleared = new java.util.concurrent.atomic.AtomicBoolean()
    def clearOnce = { spared ->
        if (!cleared.getAndSet(true)) {
            clearResults(outdir, spared)
        }
    }
    // A cohort cannot be remade, so it stays with its record until the report writes over them.
    def makeRoom = { clearOnce.call(['cohort.plasweave', 'run.json']) }

    ch_samples = PLASWEAVE_SHEET.out.rows
        .map { _meta, rows ->
            def samples = readSamples(rows, options)
            def given = samples.collect { sample -> sample[1] }
            def inputs = options.values() + options.markers + given.collectMany { files -> files.values() }
            def fault = obstacle(outdir, inputs, stored_cohort)
            if (fault) {
                error(fault.toString())
            }
            if (!given.any { files -> isPresent(files.assembly) }) {
                error("${given[0].assembly}: no such file; nor is any other assembly of the sheet there.")
            }
            samples
        }
        .flatMap()

    ASSEMBLY_PLASMIDS(ch_samples, options.methods, options + [before_results: makeRoom])

    ch_summaries = ASSEMBLY_PLASMIDS.out.summaries
        .map { _chunk, folder -> folder }
        .toSortedList { first, second -> first.name <=> second.name }
        .map { folders -> [cohort, folders, sheet] }
    PLASWEAVE_REPORT(ch_summaries, stored_cohort)

    ASSEMBLY_PLASMIDS.out.files
        .mix(PLASWEAVE_REPORT.out.files)
        .subscribe { meta, files ->
            def names = publishedNames(meta.id, [files].flatten())
            // Where every chunk was lost, the report's files are the first new ones.
            clearOnce.call(names)
            listPublished(outdir, meta.id, names)
        }

    channel.topic('versions')
        .unique()
        .map { name, tool, version -> "${name.tokenize(':').last()}:\n  ${tool}: \"${version}\"\n" }
        .mix(channel.of("Workflow:\n  plasweave: \"${workflow.manifest.version}\"\n  Nextflow: \"${nextflow.version}\"\n".toString()))
        .collectFile(name: 'versions.yml', storeDir: outdir.resolve('pipeline_info'), sort: true)

    VERDICT(PLASWEAVE_REPORT.out.samples.map { _meta, table -> table })
}
