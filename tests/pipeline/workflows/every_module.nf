// Calls each module directly, and prints what it emits.

include { PLASWEAVE_ANNOTATE   } from '../../../modules/plasweave/annotate'
include { PLASWEAVE_CENTRIFUGE } from '../../../modules/plasweave/centrifuge'
include { PLASWEAVE_CLASSIFY   } from '../../../modules/plasweave/classify'
include { PLASWEAVE_EVALUATE   } from '../../../modules/plasweave/evaluate'
include { PLASWEAVE_FEATURES   } from '../../../modules/plasweave/features'
include { PLASWEAVE_FLOW       } from '../../../modules/plasweave/flow'
include { PLASWEAVE_PLATON     } from '../../../modules/plasweave/platon'
include { PLASWEAVE_REPORT     } from '../../../modules/plasweave/report'
include { PLASWEAVE_RESULTS    } from '../../../modules/plasweave/results'
include { PLASWEAVE_RFPLASMID  } from '../../../modules/plasweave/rfplasmid'
include { PLASWEAVE_SHEET      } from '../../../modules/plasweave/sheet'
include { PLASWEAVE_TRAIN      } from '../../../modules/plasweave/train'
include { PLASWEAVE_TRAIN as WIDEN } from '../../../modules/plasweave/train'
include { PLASWEAVE_WALKS      } from '../../../modules/plasweave/walks'
include { PLASWEAVE_WEAVE      } from '../../../modules/plasweave/weave'

def together(outputs) {
    outputs.inject { joined, next -> joined.join(next) }.map { row -> [row.head(), row.tail()] }
}

workflow {
    def meta = [id: 'test']
    def methods = ['weave', 'flow', 'walks']
    def rows = [[sample: 's0', assembly: 0, reference: 1]]

    PLASWEAVE_SHEET([meta, file('training.csv')])
    PLASWEAVE_TRAIN([meta, file('training.csv'), file('isolates')], [])
    WIDEN([meta, [], []], file('isolates/s0.fasta'))
    features = PLASWEAVE_FEATURES([meta, rows, [file('isolates/s0.gfa'), file('isolates/s0.fasta')]]).folder
    PLASWEAVE_CENTRIFUGE(features, file('centrifuge'))
    PLASWEAVE_PLATON(features, file('centrifuge'))
    PLASWEAVE_RFPLASMID(features, 'Generic')

    model = PLASWEAVE_TRAIN.out.model.map { _meta, path -> path }
    classes = PLASWEAVE_CLASSIFY(features.map { row -> row + [[]] }, model).folder
    weave = PLASWEAVE_WEAVE(together([features, classes]), model).folder
    flow = PLASWEAVE_FLOW(together([features, classes]), []).folder
    walks = PLASWEAVE_WALKS(together([features, classes])).folder
    genes = PLASWEAVE_ANNOTATE(together([features, weave]), methods, []).folder
    scores = PLASWEAVE_EVALUATE(together([features, weave, flow, walks, genes]).map { row -> row + [[:], []] }, methods).folder
    PLASWEAVE_RESULTS(together([features, weave, flow, walks, genes, scores]), methods)
    PLASWEAVE_REPORT(PLASWEAVE_RESULTS.out.summaries.map { row -> row + [[]] }, [])

    channel.topic('versions').view { name, _tool, version -> "${name} is at version ${version}" }
}
