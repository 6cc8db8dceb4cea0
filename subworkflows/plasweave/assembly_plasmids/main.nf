include { PLASWEAVE_ANNOTATE   } from '../../../modules/plasweave/annotate'
include { PLASWEAVE_CENTRIFUGE } from '../../../modules/plasweave/centrifuge'
include { PLASWEAVE_CLASSIFY   } from '../../../modules/plasweave/classify'
include { PLASWEAVE_EVALUATE   } from '../../../modules/plasweave/evaluate'
include { PLASWEAVE_FEATURES   } from '../../../modules/plasweave/features'
include { PLASWEAVE_FLOW       } from '../../../modules/plasweave/flow'
include { PLASWEAVE_PLATON     } from '../../../modules/plasweave/platon'
include { PLASWEAVE_RESULTS    } from '../../../modules/plasweave/results'
include { PLASWEAVE_RFPLASMID  } from '../../../modules/plasweave/rfplasmid'
include { PLASWEAVE_WALKS      } from '../../../modules/plasweave/walks'
include { PLASWEAVE_WEAVE      } from '../../../modules/plasweave/weave'

include { chunked ; featuresInput ; otherBins ; stageable } from './chunks'

workflow ASSEMBLY_PLASMIDS {
    take:
    ch_samples // channel: [ meta, assembly ] or [ meta, [ assembly: file, reference: file, ... ] ]
    methods    // list: of 'weave', 'flow' and 'walks'; the first is reported
    options    // map: see meta.yml; may be empty

    main:
    def shared = { name -> options[name] ? stageable(options[name]) : [] }

    ch_chunks = ch_samples
        .map { meta, given -> [meta: meta, files: given instanceof Map ? given : [assembly: given]] }
        .toList()
        .flatMap { samples -> chunked(samples, options.chunk_size ?: 100) }

    PLASWEAVE_FEATURES(ch_chunks.map { chunk, samples -> [chunk] + featuresInput(samples) })
    ch_features = PLASWEAVE_FEATURES.out.folder

    ch_votes = ch_features.map { chunk, _folder -> [chunk, []] }
    if (options.platon_db) {
        PLASWEAVE_PLATON(ch_features, shared.call('platon_db'))
        ch_votes = withFolder(ch_votes, PLASWEAVE_PLATON.out.folder)
    }
    if (options.rfplasmid_species) {
        PLASWEAVE_RFPLASMID(ch_features, options.rfplasmid_species)
        ch_votes = withFolder(ch_votes, PLASWEAVE_RFPLASMID.out.folder)
    }
    if (options.centrifuge_db) {
        PLASWEAVE_CENTRIFUGE(ch_features, shared.call('centrifuge_db'))
        ch_votes = withFolder(ch_votes, PLASWEAVE_CENTRIFUGE.out.folder)
    }

    PLASWEAVE_CLASSIFY(ch_features.join(ch_votes), shared.call('model'))
    ch_classified = withFolder(ch_features.map { chunk, folder -> [chunk, [folder]] }, PLASWEAVE_CLASSIFY.out.folder)

    ch_binned = ch_classified
    if ('weave' in methods) {
        PLASWEAVE_WEAVE(ch_classified, shared.call('model'))
        ch_binned = withFolder(ch_binned, PLASWEAVE_WEAVE.out.folder)
    }
    if ('flow' in methods) {
        PLASWEAVE_FLOW(ch_classified, shared.call('genes'))
        ch_binned = withFolder(ch_binned, PLASWEAVE_FLOW.out.folder)
    }
    if ('walks' in methods) {
        PLASWEAVE_WALKS(ch_classified)
        ch_binned = withFolder(ch_binned, PLASWEAVE_WALKS.out.folder)
    }

    PLASWEAVE_ANNOTATE(ch_binned, methods, (options.markers ?: []).collect { path -> stageable(path) })
    ch_annotated = withFolder(ch_binned, PLASWEAVE_ANNOTATE.out.folder)
        .join(ch_chunks)
        .branch { chunk, folders, samples ->
            with_truth: samples.any { sample -> sample.files.reference }
                return [chunk, folders] + otherBins(samples)
            without_truth: true
                return [chunk, folders]
        }

    PLASWEAVE_EVALUATE(ch_annotated.with_truth, methods)
    ch_evaluated = withFolder(ch_annotated.with_truth.map { input -> input.take(2) }, PLASWEAVE_EVALUATE.out.folder)

    ch_finished = ch_evaluated
        .mix(ch_annotated.without_truth)
        .map { input ->
            options.before_results?.call()
            input
        }
    PLASWEAVE_RESULTS(ch_finished, methods)

    plasmids = PLASWEAVE_RESULTS.out.plasmids
        .join(ch_chunks)
        .flatMap { _chunk, tables, samples ->
            def metas = samples.collectEntries { sample -> [sample.meta.id.toString(), sample.meta] }
            [tables].flatten().collect { table -> [metas[table.parent.name] ?: [id: table.parent.name], table] }
        }
    files = PLASWEAVE_RESULTS.out.files
    summaries = PLASWEAVE_RESULTS.out.summaries

    // Written so because the strict parser of 25.04 loses an expression here, and 26.04 warns of a bare name.
    emit:
    plasmids  = plasmids  // channel: [ meta, table ], for each sample that succeeded
    files     = files     // channel: [ chunk, files ]
    summaries = summaries // channel: [ chunk, folder ], for PLASWEAVE_REPORT
}

// A chunk whose task was lost finds no partner, and so drops out without holding up the others.
def withFolder(ch_folders, ch_folder) {
    ch_folders.join(ch_folder).map { chunk, folders, folder -> [chunk, folders + [folder]] }
}
