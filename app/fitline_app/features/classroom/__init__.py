"""Classes: the teacher's projector, the students' pages and the rooms between them."""

from fitline_app.model.addresses import STUDENT_PAGE
from fitline_app.session import Feature, Page
from fitline_app.ui import line_plot
from . import entrance, projector, results, rulings, student, teacher, teaching

_PAGES = (
    Page(
        teacher.PAGE,
        projector.FIGURES,
        may_be_embedded=False,
        session=teacher.Teacher,
        standing=teacher.standing,
    ),
    Page(STUDENT_PAGE, [line_plot.figure()], session=student.Student, standing=entrance.standing),
)
FEATURE = Feature(_PAGES, [student, teaching, rulings, results], teacher.ClassButton)
