from hedgerow.engine.difficulty import Solvers as Solvers
