"""Chinese wording, with the keys of the English."""

_BEST_FIRST = """\
起点入队
当队列不空：
  格子 = 取出键值最小者
  若格子是终点：停止
  对每个可走的邻格：
    {}：
      {}
      它的来路 = 格子
      入队，键值 {}
沿来路回溯：得到路径"""

WORDS = {
    # Markers and legend
    "start_letter": "S",
    "goal_letter": "G",
    "explored": "已探索",
    "reached": "已到达",
    "route": "当前路线",
    "dead_end": "死路",
    "frontier": "待探索",
    "from_goal": "终点一侧",
    "path": "路径",
    "costly": "高代价",
    # Results
    "moves": "{count} 步",
    "moves_one": "{count} 步",
    "budget_cost": "代价 {count} ",
    "cells": "{count} 格",
    "cells_one": "{count} 格",
    "with_shortest": "{moves}（最短 {best} 步）",
    "with_cost": "{moves}，代价 {cost}",
    "with_cheapest": "{moves}，代价 {cost}（最低 {best}）",
    "the_shortest": "{moves}，最短",
    "the_cheapest": "{moves}，代价 {cost}，最低",
    "steps": "{count} 个步骤",
    "steps_one": "{count} 个步骤",
    "at_step": "第 {step} 步",
    "ramp_end": "距起点 {moves}",
    "numbers_order": "按进入顺序编号",
    "numbers_distance": "距起点的步数",
    "numbers_cost": "从起点算起的代价",
    "numbers_left": "剩余步数",
    "numbers_sum": "中为 f，下为 g 和 h",
    "alt_mazes": "{search}，各在自己的迷宫中：{results}。",
    "last_comma": "和",
    "place_1": "第1",
    "place_2": "第2",
    "place_3": "第3",
    "place_4": "第4",
    "place_5": "第5",
    "place_6": "第6",
    "no_path": "没有路径",
    "out_of_reach": "{moves}之内到不了终点",
    "range": "{moves}之内可达 {cells}",
    "all_reached": "共到达 {cells}",
    "unfinished": "未完成",
    "count_explored": "已探索 {count} 格",
    "alt": "{search}，{rows} 行 {cols} 列的迷宫：{results}。",
    # Searches
    "answer": "答案",
    "answer_best": "最短路径",
    "answer_best_cost": "代价最低的路径",
    "alt_answer": "{rows} 行 {cols} 列迷宫的答案。{results}",
    "title_answer": "检查答案",
    "verdict_shortest": "正确：",
    "verdict_valid": "可行：",
    "verdict_wrong": "错误：",
    "answer_shortest": "{moves}，没有更短的路径",
    "answer_shortest_cost": "{moves}，代价 {cost}，没有代价更低的路径",
    "answer_valid": "{moves}，最短只需 {best} 步",
    "answer_valid_cost": "{moves}，代价 {cost}，最低只需 {best}",
    "answer_no_path": "确实没有路径",
    "answer_has_path": "答案说没有路径，但有一条 {moves}的路径",
    "answer_wall": "第 {at} 步从 {origin} 到 {cell}，撞墙了",
    "answer_outside": "第 {at} 步从 {origin} 到 {cell}，走出了迷宫",
    "answer_jump": "第 {at} 步从 {origin} 到 {cell}，两格不相邻",
    "answer_diagonal": "第 {at} 步从 {origin} 到 {cell}，走了斜线",
    "answer_corner": "第 {at} 步从 {origin} 到 {cell}，穿过了墙角",
    "answer_start": "从 {cell} 出发，而起点是 {start}",
    "answer_end": "停在 {cell}，而终点是 {goal}",
    "answer_ends": "停在 {cell}，那里不是终点",
    "say_answer": "从 {start} 出发，逐步检查答案。",
    "say_answer_move": "第 {at} 步：向{direction}走到 {cell}。",
    "say_answer_moves": "第 {first} 至 {last} 步都合法。",
    "say_verdict": "{lead}{reason}。",
    "chapter_answer": "答案",
    "name_dfs": "深度优先",
    "name_dfs-push": "深度优先（入栈标记）",
    "name_dfs-pop": "深度优先（出栈标记）",
    "name_backtrack": "回溯",
    "name_bfs": "广度优先",
    "name_dijkstra": "Dijkstra",
    "name_astar": "A*",
    "name_greedy": "贪心",
    "name_bidirectional": "双向",
    "title_dfs": "用栈实现的深度优先搜索",
    "title_dfs-push": "深度优先搜索：入栈时标记",
    "title_dfs-pop": "深度优先搜索：出栈时标记",
    "title_backtrack": "带回溯的深度优先搜索",
    "title_bfs": "用队列实现的广度优先搜索",
    "title_dijkstra": "Dijkstra 算法：代价最低者优先",
    "title_astar": "A* 搜索：代价加估计",
    "title_greedy": "贪心搜索：只看估计",
    "title_bidirectional": "双向广度优先搜索",
    "title_comparison": "{count} 种搜索：{searches}",
    # Panels
    "step": "步骤 {step} / {steps}",
    "panel_stack": "栈",
    "panel_route": "路线",
    "panel_queue": "队列",
    "panel_queues": "两个队列",
    "panel_priority": "优先队列",
    "panel_frontier": "待探索",
    "panel_code": "伪代码",
    "column_cell": "格子",
    "column_next": "下一方向",
    "column_left": "剩余步数",
    "column_moves": "步数",
    "column_side": "来自",
    "column_key": "键值",
    "column_sum": "g + h = f",
    "hidden": "另有 {count} 项",
    "none": "无",
    "side_start": "起点",
    "side_goal": "终点",
    "counter_explored": "已探索",
    "counter_dead_ends": "死路",
    "counter_released": "已撤回",
    "counter_stack": "栈深度",
    "counter_route": "路线长度",
    "counter_waiting": "等待中",
    "U": "上",
    "D": "下",
    "L": "左",
    "R": "右",
    "UL": "左上",
    "UR": "右上",
    "DL": "左下",
    "DR": "右下",
    # Sentences
    "gap": "",
    "comma": "，",
    "say_setting": "找一条从 {start} 到 {goal} 的路。",
    "say_setting_goals": "从 {start} 出发，到达 {count} 个终点中的任意一个。",
    "say_setting_budget": "从 {start} 出发，在 {moves}之内到达终点。",
    "say_setting_range": "找出从 {start} 出发 {moves}之内的所有格子。",
    "say_setting_all": "找出从 {start} 能到达的所有格子。",
    "say_estimate": "估计值 h 是{distance}。",
    "say_weighted_estimate": "估计值 h 是{distance}的 {weight} 倍。",
    "heuristic_manhattan": "曼哈顿距离",
    "heuristic_octile": "八方向距离",
    "heuristic_euclidean": "直线距离",
    "heuristic_zero": "零",
    "say_start": "从 {cell} 出发。",
    "say_move": "向{direction}走到 {cell}。",
    "say_goal": "这就是终点。",
    "say_meet": "两侧相遇了。",
    "say_wall": "{cell} 的{direction}方是墙。",
    "say_corner": "从 {cell} 向{direction}会穿过墙角。",
    "say_edge": "{cell} 的{direction}方在迷宫之外。",
    "say_seen": "{cell} 的{direction}方已经探索过。",
    "say_on_route": "{cell} 的{direction}方已在路线上。",
    "say_too_far": "从 {cell} 向{direction}会超出步数。",
    "say_no_better": "{cell} 的{direction}方已有不更远的走法。",
    "say_refused": "{cell} 的{direction}方不能走。",
    "say_try": "接着试向{direction}。",
    "say_none_left": "所有方向都试过了。",
    "say_dead": "{cell} 是死路。",
    "say_release": "撤回 {cell}，留给其他路线。",
    "say_back": "退回 {cell}。",
    "say_visit": "访问 {cell}。",
    "say_take": "从队列取出 {cell}。",
    "say_take_best": "取出键值最小的 {cell}。",
    "say_add": "加入 {cells}。",
    "say_add_many": "加入 {cells} 和另外 {count} 格。",
    "say_sum": "它的键值是 g + h = {sum}。",
    "say_lower": "把 {cells} 的键值改小。",
    "say_lower_many": "把 {cells} 和另外 {count} 格的键值改小。",
    "say_pop": "{cell} 出栈。",
    "say_push": "{cells} 入栈。",
    "say_push_many": "{cells} 和另外 {count} 格入栈。",
    "say_skip": "跳过 {count} 个已标记的格子。",
    "say_skip_one": "跳过 {count} 个已标记的格子。",
    "say_nothing_to_add": "它没有可加入的邻格。",
    "say_path": "沿路径回溯：{cell}。",
    "say_path_whole": "从终点沿路径回溯到起点。",
    "say_of_search": "{search}：{sentence}",
    "say_found": "找到一条 {moves}的路径。",
    "say_found_cost": "找到一条 {moves}的路径，代价为 {cost}。",
    "say_is_shortest": "没有更短的路径。",
    "say_not_shortest": "它不是最短的，最短只需 {moves}。",
    "say_is_cheapest": "没有代价更低的路径。",
    "say_not_cheapest": "它的代价不是最低的，最低为 {cost}。",
    "say_no_path": "没有通往终点的路径。",
    "say_out_of_reach": "{moves}之内到不了终点。",
    "say_range": "{moves}之内可以到达 {cells}。",
    "say_all_reached": "从起点可以到达 {cells}。",
    "say_unfinished": "事件到此为止，搜索尚未完成。",
    "say_steps": "步骤 {first} 到 {last}：新探索 {new} 格，共 {count} 格。",
    "say_dead_ends": "其间退出 {count} 格死路。",
    "say_dead_ends_one": "其间退出 {count} 格死路。",
    "say_stretch": "步骤 {first} 到 {last}。",
    "chapter_setting": "题目",
    "chapter_search": "搜索",
    "chapter_dead_end": "第一条死路",
    "chapter_path": "路径",
    "chapter_result": "结果",
    # Changes
    "before": "改动前",
    "after": "改动后",
    "new_wall": "新增的墙",
    "removed_wall": "拆除的墙",
    "cut_off": "被隔断",
    "new_cost": "代价有变",
    "moved": "已移动",
    "diff_same": "没有变化",
    "diff_walls": "{count} 处墙有改动，没有格子被隔断",
    "diff_costs": "{count} 格的代价有改动",
    "diff_resized": "尺寸从 {old} 变为 {new}",
    "diff_goal_moved": "终点移动了",
    "diff_start_moved": "起点移动了",
    "diff_opened": "现在可以到达终点",
    "diff_shorter": "最短路径从 {old} 步缩短到 {moves}",
    "diff_shorter_cost": "最低代价从 {old} 降到 {new}",
    "diff_longer": "最短路径从 {old} 步增加到 {moves}",
    "diff_longer_cost": "最低代价从 {old} 增加到 {new}",
    "diff_cut_off": "{count} 格不再可达",
    "diff_still_blocked": "仍然无法到达终点",
    "diff_goals_cut_off": "{count} 个终点不再可达",
    "diff_blocked": "终点不再可达",
    "diff_walls_one": "{count} 处墙有改动，没有格子被隔断",
    "diff_costs_one": "{count} 格的代价有改动",
    "diff_cut_off_one": "{count} 格不再可达",
    "diff_goals_cut_off_one": "{count} 个终点不再可达",
    # Carving
    "uncarved": "未开凿",
    "maze": "迷宫",
    "stack": "栈",
    "sets": "其他集合",
    "chambers": "待分区域",
    "random_walk": "随机游走",
    "obstacle": "障碍",
    "then": "{first}，然后{second}",
    "count_dead_ends": "{count} 条死路",
    "count_dead_ends_one": "{count} 条死路",
    "carve_result": "{method}：{result}",
    "carve_alt": "{title}，{rows} 行 {cols} 列的迷宫：{results}。",
    "carve_name_backtracker": "递归回溯",
    "carve_name_prim": "Prim",
    "carve_name_kruskal": "Kruskal",
    "carve_name_wilson": "Wilson",
    "carve_name_division": "递归分割",
    "carve_name_scatter": "随机障碍",
    "carve_title_backtracker": "用深度优先搜索开凿迷宫",
    "carve_title_prim": "用 Prim 算法开凿迷宫",
    "carve_title_kruskal": "用 Kruskal 算法开凿迷宫",
    "carve_title_wilson": "用 Wilson 随机游走开凿迷宫",
    "carve_title_division": "用递归分割建造迷宫",
    "carve_title_scatter": "随机放置障碍",
    "carve_title_several": "生成迷宫的 {count} 种方法",
    "panel_walk": "游走路线",
    "panel_sets": "集合",
    "counter_sets": "多间的集合",
    "panel_chambers": "待分区域",
    "column_depth": "深度",
    "column_since": "加入步骤",
    "column_rooms": "房间数",
    "counter_carved": "已凿的房间",
    "counter_popped": "已出栈",
    "counter_opened": "已打通的墙",
    "counter_kept": "保留的墙",
    "counter_erased": "已擦除的环",
    "counter_walk": "路线长度",
    "counter_walls": "已建的墙",
    "counter_obstacles": "障碍",
    "carve_setting_backtracker": "在 {rows} 行 {cols} 列的岩石房间里一路开凿，走不通就后退。",
    "carve_setting_prim": "从 {rows} 行 {cols} 列房间中的一间开始，逐间扩大迷宫。",
    "carve_setting_kruskal": "{rows} 行 {cols} 列的房间各自是一个集合，把它们连成一个。",
    "carve_setting_wilson": "用擦除了环的随机游走连通 {rows} 行 {cols} 列的房间。",
    "carve_setting_division": "反复分割 {rows} 行 {cols} 列的空旷区域，直到只剩走廊。",
    "carve_setting_scatter": "在空地上放置障碍，并留出一条通路。",
    "carve_say_begin": "随机选中 {cell}，将它凿开。",
    "carve_say_dig": "向{direction}凿到 {other}，将它入栈。",
    "carve_say_back": "{cell} 旁边已没有岩石，退回 {other}。",
    "carve_say_empty": "{cell} 出栈，栈空了。",
    "carve_say_take": "从待探索的房间中取出 {other}，与 {cell} 连通。",
    "carve_say_queue": "加入它旁边的岩石。",
    "carve_say_merge": "合并两个集合。",
    "carve_say_apart": "{cell} 与 {other} 属于不同集合，打通这面墙。",
    "carve_say_keep": "{cell} 与 {other} 已经连通，保留这面墙。",
    "carve_say_leap": "{cell} 还是岩石，从这里开始游走。",
    "carve_say_walk": "向{direction}走到 {other}。",
    "carve_say_cross": "向{direction}走到 {other}，它已在路线上。",
    "carve_say_erase": "擦除这个环。",
    "carve_say_meet": "向{direction}走到 {other}，它已在迷宫里。",
    "carve_say_settle": "凿开这条路线。",
    "carve_say_divide": "在从 {cell} 到 {other} 的区域里建一面墙。",
    "carve_say_door": "在 {cell} 与 {other} 之间开一扇门。",
    "carve_say_drop": "在 {cell} 放置障碍。",
    "carve_say_clear": "{cell} 的障碍挡在通路上，移除它。",
    "carve_say_loop": "打通 {cell} 处的墙，形成一个环。",
    "carve_say_stretch": "经过步骤 {first} 至 {last}，{what}增至 {count}。",
    "carve_say_perfect": "迷宫完成。任意两个房间之间恰有一条路。",
    "carve_say_loops": "迷宫完成，其中有 {count} 个环。",
    "carve_say_loops_one": "迷宫完成，其中有 {count} 个环。",
    "carve_say_scattered": "迷宫完成，起点到终点有路可走。",
    "chapter_carving": "开凿",
    "chapter_kept": "第一面保留的墙",
    "chapter_erased": "第一次擦除环",
    "chapter_met": "第一次接入迷宫",
    "chapter_loops": "打通环路",
    "code_carve_loops": "再打通一些墙：形成环",
    "code_carve_backtracker": """\
凿开任一房间并入栈
当栈不空：
  房间 = 栈顶
  若旁边还有岩石：
    随机选一间
    凿过去并入栈
  否则出栈""",
    "code_carve_prim": """\
凿开任一房间
旁边的岩石加入待探索
当还有待探索的房间：
  随机取出一间
  把它接入迷宫
  对它旁边的岩石：
    加入待探索""",
    "code_carve_kruskal": """\
每个房间自成一个集合
打乱所有的墙
对每一面墙：
  若它隔开两个集合：
    打通它
    合并两个集合
  否则保留它""",
    "code_carve_wilson": """\
凿开任一房间
对每个岩石房间：
  从这里开始游走
  直到遇上迷宫：
    随机走一步
    若遇上自己：
      擦除这个环
  凿开这条路线""",
    "code_carve_division": """\
分割(整个区域)
分割(区域)：
  若只有一间宽：返回
  选较长的一边
  用一面墙切开
  在墙上开一扇门
  分割(每一半)""",
    "code_carve_scatter": """\
对每个位置：
  按概率放置障碍
选一条贯穿的通路
移除挡路的障碍""",
    # The player
    "player_play": "播放",
    "player_pause": "暂停",
    "player_back": "后退一步",
    "player_forward": "前进一步",
    "player_restart": "回到开头",
    "player_end": "跳到结尾",
    "player_position": "进度",
    "player_path": "路径 {cell} / {cells}",
    "player_result": "结果",
    "player_head": "当前格",
    "player_probe": "走不通",
    "player_speed": "速度",
    "player_skips": "过程很长，每一步跨过 {count} 个事件。",
    # Pseudo-code
    "code_dfs": """\
起点入栈
当栈不空：
  格子 = 栈顶
  若格子是终点：停止
  若没有方向可试：
    出栈，标为死路
  否则试下一个方向：
    若可走且没走过：
      入栈，标为已探索
依次出栈：得到路径""",
    "code_dfs-push": """\
标记起点，入栈
当栈不空：
  格子 = 出栈
  若格子是终点：停止
  对每个可走的邻格：
    若未标记：
      标记，入栈
沿来路回溯：得到路径""",
    "code_dfs-pop": """\
起点入栈
当栈不空：
  格子 = 出栈
  若格子已标记：跳过
  标记格子
  若格子是终点：停止
  对每个可走的邻格：
    若未标记：
      入栈
沿来路回溯：得到路径""",
    "code_backtrack": """\
进入(起点, 总步数)
进入(格子, 剩余步数)：
  把格子放上路线
  若格子是终点：停止
  对每个方向：
    若可走、不在路线上
    且步数划算：
      进入(邻格, 更少步数)
  撤回格子
沿路线返回：得到路径""",
    "code_bfs": """\
起点入队
当队列不空：
  格子 = 取出最早入队者
  若格子是终点：停止
  对每个可走的邻格：
    若没见过：
      邻格入队
沿来路回溯：得到路径""",
    "code_dijkstra": _BEST_FIRST.format("若这样走代价更低", "g = 从起点来的代价", "g"),
    "code_astar": _BEST_FIRST.format(
        "若这样走代价更低", "g = 从起点来的代价\n      h = 到终点的估计", "f = g + h"
    ),
    "code_greedy": _BEST_FIRST.format("若没见过", "h = 到终点的估计", "h"),
    "code_bidirectional": """\
起点、终点各入一队
两侧轮流，每次一层：
  格子 = 取出最早入队者
  若两侧相遇：停止
  对每个可走的邻格：
    若没见过：
      加入这一侧的队列
连接两半：得到路径""",
}
