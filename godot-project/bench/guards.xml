<!-- Guards who walk from post to post, and keep watch at each. The scene adds the posts. -->
<storyworld name="guards" format="1">
  <action name="watch" at="post" seconds="3" quiet="true">
    <role name="post" type="place" where="post != actor.watched" prefer="whim(post)" candidates="1"/>
    <does>actor.watched = post</does>
  </action>
  <link name="watched" to="place"/>
  <goal name="patrol" action="watch"/>
</storyworld>
