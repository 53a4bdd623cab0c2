from . import datasets as datasets
from . import explore as explore
from . import plots as plots
from .grading.reports.marking import mark as mark
from .grading.selfcheck import check as check
from .grading.selfcheck import hint as hint
from .metrics import confusion_report as confusion_report
