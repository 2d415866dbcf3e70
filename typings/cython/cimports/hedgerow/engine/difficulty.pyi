from hedgerow.engine.difficulty import DifficultyModel as DifficultyModel
