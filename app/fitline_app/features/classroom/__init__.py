"""Classes: the teacher's projector, the students' pages and the rooms between them."""

from fitline_app.model.addresses import STUDENT_PAGE
from fitline_app.session import Feature, Page
from fitline_app.ui import line_plot
from . import projector, student, teacher, teaching

_PAGES = (
    Page(teacher.PAGE, projector.FIGURES, may_be_embedded=False, session=teacher.Teacher),
    Page(STUDENT_PAGE, [line_plot.figure()], session=student.Student),
)
FEATURE = Feature(_PAGES, [student, teaching], teacher.ClassButton)
