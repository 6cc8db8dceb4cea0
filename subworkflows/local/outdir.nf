// The pipeline lists what it publishes. The next run removes those files and no others, so that
// neither an earlier result passes for a new one nor a user's own file is lost.

include { readJson } from './parameters'

def listsFolder(outdir) {
    outdir.resolve('.plasweave/published')
}

def publishedNames(name, files) {
    def task_folder = "^.*?/[0-9a-f]{30}/${name}[.](results|report)/"
    files.collect { path -> path.toString().replaceFirst(task_folder, '') }
}

def listPublished(outdir, name, names) {
    listsFolder(outdir).mkdirs()
    listsFolder(outdir).resolve("${name}.txt").text = names.join('\n')
}

def listsIn(outdir) {
    listsFolder(outdir).exists() ? listsFolder(outdir).listFiles() as List : []
}

def earlierResults(outdir) {
    listsIn(outdir)
        .collectMany { list -> list.readLines() }
        .collect { name -> outdir.resolve(name).normalize() }
        .findAll { path -> path.startsWith(outdir.normalize()) }
        .toSet()
}

def clearResults(outdir, spared) {
    def earlier = earlierResults(outdir)
    def kept = spared.findAll { name -> earlier.remove(outdir.resolve(name).normalize()) }
    // samples.tsv goes first, since a folder that has it looks whole.
    earlier.sort { path -> path.name != 'samples.tsv' ? 1 : 0 }.each { path -> path.delete() }
    earlier
        .collect { path -> path.parent }
        .toSet()
        .sort()
        .reverse()
        .each { parent ->
            if (parent.isDirectory() && parent.list().size() == 0) {
                parent.delete()
            }
        }
    listsIn(outdir).each { list -> list.delete() }
    if (kept) {
        listPublished(outdir, 'kept', kept)
    }
}

def sha256(path) {
    def digest = java.security.MessageDigest.getInstance('SHA-256')
    path.eachByte(1 << 20) { block, size -> digest.update(block, 0, size) }
    digest.digest().encodeHex().toString()
}

// A cohort's earlier batches are kept by a run that starts from it, or from the one that it started from.
def losesBatches(outdir, cohort) {
    def stored = outdir.resolve('cohort.plasweave')
    def record = outdir.resolve('run.json')
    def start = stored.exists() && record.exists() ? readJson(record).parameters.cohort : null
    start && !(cohort instanceof Path && [start.sha256, sha256(stored)].contains(sha256(cohort)))
}

// Why the run must not write here, if there is a reason.
def obstacle(outdir, inputs, cohort) {
    def earlier = earlierResults(outdir)
    def foreign = ['samples.tsv', 'plasmids.tsv', 'genes.tsv', 'groups.tsv', 'cohort.plasweave', 'report.html', 'run.json']
        .collect { name -> outdir.resolve(name).normalize() }
        .find { path -> path.exists() && !earlier.contains(path) }
    if (foreign) {
        return "${foreign.toUriString()} would be overwritten, and this pipeline did not write it. Move it, or choose another --outdir."
    }
    if (losesBatches(outdir, cohort)) {
        return "This run would replace a cohort of several batches. Move ${outdir.resolve('cohort.plasweave').toUriString()} elsewhere, and give it as --cohort to add to it."
    }
    def paths = inputs.findAll { input -> input instanceof Path || input instanceof String }
    def names = earlier.collect { path -> path.toUriString() }.toSet()
    def used = paths
        .collect { path -> path instanceof Path ? path.toUriString() : path }
        .find { path -> names.contains(path.startsWith('/') ? new File(path).toURI().normalize().path : path) }
    return used ? "${used} is an input, but also an earlier result that this run would replace. Copy it elsewhere, or choose another --outdir." : null
}
