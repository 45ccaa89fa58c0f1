"""What stands for a cell that holds no usable value, as a spreadsheet's own #DIV/0! does."""

DATE = "#DATE!"
NOT_CALCULATED = "#UNCALCULATED!"
OUT_OF_RANGE = "#NUM!"
